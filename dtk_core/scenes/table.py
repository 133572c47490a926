"""Every parameter of the five pages. Links, courses, the app and a site all read this table.

Pages that use the same name share the value. Names and defaults are part of every saved link, and must not change.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from dtk_core.base import limits
from dtk_core.base.settings import Choice, Declaration, Setting, Switch
from dtk_core.charts.cky_trace import METHOD
from dtk_core.charts.written import LAYOUT
from dtk_core.decoding import decoders
from dtk_core.decoding import settings as search
from dtk_core.decoding.round_trip import LARGER_SIZES, USUAL_SIZES
from dtk_core.decoding.setup import ENCODER_SETTINGS, SETTINGS
from dtk_core.encoding.settings import BLEND
from dtk_core.experiments.tasks.methods import METHOD_TITLES
from dtk_core.kernels import presets
from dtk_core.kernels import settings as kernels
from dtk_core.kernels.records import RECORDS, SHOWN_KERNELS
from dtk_core.render.documents.worksheet import PAPER
from dtk_core.scenes.examples import CANDIDATES, FIRST_EXAMPLE, FIRST_GRAMMAR, FIRST_PAIR, FIRST_RULES, SECOND_EXAMPLE
from dtk_core.scenes.parameter import PRIVATE, Parameter, as_text, files_name
from dtk_core.teaching.worksheets import settings as sheets
from dtk_core.teaching.worksheets.making import TITLE

MOST_BUDGET = 2.0
"""Lower than the command's, since the server is shared."""
READINGS_LISTED = 50
APP_PAGES = ("errors", "sweep", "tasks")
"""These work on whole treebanks and tables, so only the app has them."""
DECODER_TITLES = {name: record.title for name, record in decoders.RECORDS.items()}
PAGE_SETTINGS: Mapping[str, Declaration] = dict(SETTINGS) | {
    "decoder": replace(decoders.DECODER, default="cyk+"),
    "budget": replace(search.BUDGET, default=0.4, high=MOST_BUDGET),
}
"""Each setting of a decoding as the pages have it, by the setting's name."""

Parameters = list[Parameter[Any]]
_Any = Parameter[Any]
_text, _flag, _choice, _number, _declared = _Any.text, _Any.flag, _Any.choice, _Any.number, _Any.declared
_TREE, _TREE_B = ("tree", "sentence"), ("tree_b", "sentence_b")


def _files(name: str, **more: Any) -> Parameter[Any]:
    return _text(files_name(name), **more)


def _tree_input(default: str, suffix: str = "") -> Parameters:
    return [
        _text(f"tree{suffix}", default),
        _text(f"good_tree{suffix}"),  # What is shown while the tree has a fault.
        _text(f"sentence{suffix}"),
        _flag(f"guess{suffix}"),
        _flag(f"edit{suffix}"),
        _flag(
            f"clean{suffix}", True, "Clean treebank marks",
            "Removes an outer ROOT, traces such as \\*T\\*, and function tags such as the -SBJ of NP-SBJ.",
        ),
    ]  # fmt: skip


def _kernel_change(name: str, declaration: Declaration) -> Parameter[Any]:
    """Empty, it leaves the preset's value."""
    plain = _declared(f"k_{name}", declaration)
    if isinstance(declaration, Setting):
        return replace(plain, default=None, read=lambda text: plain.read(text) if text else None)
    if isinstance(declaration, Switch):
        switch = _choice(plain.name, {"": "", "1": "on", "0": "off"}, "", plain.label, plain.meaning)
        return replace(switch, read=lambda text: text and as_text(plain.read(text)))
    meanings = "  \n".join(f"**{option}**: {meaning}" for option, meaning in declaration.options.items())
    return _choice(plain.name, ("", *plain.options), "", plain.label, meanings.replace(" * ", r" \* "))


SETUP = {name: _declared(name, it, DECODER_TITLES if name == "decoder" else None) for name, it in PAGE_SETTINGS.items()}
"""A parameter for each setting of a decoding, by the setting's name."""
KERNEL_CHANGES = {
    name: _kernel_change(name, declaration)
    for kind in (Setting, Choice, Switch)
    for name, declaration in kernels.SETTINGS.items()
    if isinstance(declaration, kind)
}
_ENCODER = [SETUP[name] for name in ENCODER_SETTINGS]
_STEP = _text("step", about=(*_TREE, "cfg", "vector"))
_PROJECTOR = _flag(
    "projector", False, "Projector mode", "Large type on every page, and fewer controls around the chart."
)

_START = [
    *_tree_input(FIRST_EXAMPLE),
    _choice("start_d", ("", *map(str, (*USUAL_SIZES, *LARGER_SIZES))), "", about=_TREE),
    _flag("hide"),
]
_PARSE = [
    _text(
        "cfg", FIRST_GRAMMAR["grammar"], "Grammar",
        "One label a line, as in NP -> Det N | 'we'. Words stand in quotes, and a probability such as [0.3] may "
        "follow each rule. Bracketed trees also do: their rules are counted.",
    ),
    _text("good_cfg"),
    _files("cfg-upload", about=("cfg",)),
    _text("words", FIRST_GRAMMAR["words"], "Sentence"),
    _text("start", "", "Start symbol"),
    _STEP,
    _declared("method", METHOD, {name: name.upper() for name in METHOD.options}),
    _number("reading", Setting("reading", "reading", 1, 1, READINGS_LISTED, "")),
    _number("against", Setting("beside reading", "beside reading", 2, 1, READINGS_LISTED, "")),
    _choice("parse_view", {"readings": "Readings", "normal": "Normal form", "worksheet": "Worksheet"}, "readings"),
    _text(
        "sheet", "", "Sentences or trees",
        "A sentence a line, or bracketed trees, or CoNLL-U. While this is empty, the sheet has the sentence above.",
    ),
    _text("sheet_title", TITLE, "Title"),
    _Any.choices("exercises", sheets.EXERCISE.options, (), "Exercises", "With none chosen, all that suit."),
    _declared("sheet_given", sheets.GIVEN, sheets.GIVEN.options),
    _declared("sheet_layout", LAYOUT, {name: name.title() for name in LAYOUT.options}),
    replace(_declared("sheet_seed", sheets.SEED), label="Variant"),
    _declared("paper", PAPER, PAPER.options),
]  # fmt: skip
_ENCODE = [
    *_tree_input(FIRST_EXAMPLE), *_tree_input(SECOND_EXAMPLE, "_b"), *_ENCODER,
    _choice(
        "inside",
        {
            "fragments": "Fragments", "nodes": "Node by node", "convolution": "Combining vectors",
            "probe": "Ask the vector", "noise": "Signal and noise", "kernel": "Two trees",
        },
        "fragments", "What is inside the vector?",
    ),
    _text(
        "fragment", "", "Type any fragment",
        "As brackets, such as `(NP DT (NN man))`, where DT is cut off; or as a rule, such as `NP -> DT NN`.",
    ),
    _text("fragment_root", about=_TREE),
    _number("node", Setting("node", "node", 1, 1, limits.NODES.most, "Counted in the order of building.")),
    _number("toy_d", Setting("toy size", "toy size", 6, 4, 8, "A vector size small enough to show every number.")),
    _number("toy_place", Setting("place", "place", 1, 1, 8, "The number that is worked out.")),
    _text("toy_left", "DT", "Left label"),
    _text("toy_right", "NN", "Right label"),
]  # fmt: skip
_DECODE = [
    *_tree_input(FIRST_EXAMPLE), *_tree_input(SECOND_EXAMPLE, "_b"), *SETUP.values(), _STEP,
    _choice(
        "grammar",
        {"own": "Built-in + this tree's rules", "builtin": "Built-in alone", "typed": "Typed", "file": "Uploaded"},
        "own", "Grammar",
        "The paper's decoders can use only the grammar's rules; the residual decoder takes just its labels.",
    ),
    _text(
        "rules", FIRST_RULES, "Rules or trees",
        "For the decoder any tag may stand over any word. "
        "A typed sentence is parsed with these rules if they have its words.",
    ),
    _text("good_rules"),
    _files("grammar-upload"),
    # A run's grammar is read back with its labels as they are.
    _flag(f"{PRIVATE}grammar is offered", about=(files_name("grammar-upload"),)),
    _flag("add_rules", False, "Add this tree's rules", "With them in the grammar, only noise and search can fail."),
    _choice(
        "vocabulary", {"builtin": "Built-in English", "file": "Your file"}, "builtin", "Vocabulary",
        "The wordless decoder is told no words, and looks for them in this list. "
        "One that it lacks comes back as a gap.",
    ),
    _files("vocabulary-upload"),
    _text("more_words", "", "More words", "With spaces between them. They are added to the vocabulary.", about=_TREE),
    _choice(
        "view",
        {
            "trees": "Trees", "why": "Why it failed", "readings": "Readings", "candidates": "Final candidates",
            "all": "All decoders", "two": "Two trees", "vector": "Vector file",
        },
        "trees",
    ),
    _choice(
        "chart", {"vector": "By the vector", "grammar": "By the grammar"}, "vector", "Chart",
        "By the vector, a cell keeps what scores best against it. By the grammar, it keeps all that the rules allow.",
    ),
    _text(
        "guesses", "", "Your guess at a missing word",
        "With spaces between several. Each is tried at the gaps, and the vector confirms or rejects it.",
        about=(*_TREE, "vector"),
    ),
    _text("candidate", "1", "Show candidate"),
    _flag("every_noise", False, "Try a range of noise levels", "Decodes the vector again at each level."),
    _choice("mix", {"sum": "Add them", "blend": "Blend them"}, "sum", "Put both into one vector"),
    _number("blend", BLEND, 0.4),
    _text("vector", about=_TREE),  # Which of the uploaded vectors is on show, from 1.
    _files("vector-upload"),
    _files("vector-words-upload"),
    _text(
        "vector_words", "", "Its words, if you know them", "With spaces between them. The wordless decoder needs none."
    ),
    _flag("vector_gold"),  # Whether the page's tree is the one that the vector should give.
]  # fmt: skip
_EMPHASIS = Setting(
    "emphasis on phrases", "emphasis on phrases", 30, 1, 1000,
    "In the table's last row, the weights of words and of tags are divided by this.", steps=(1, 3, 10, 30, 100, 1000),
)  # fmt: skip
_COMPARE = [
    *_tree_input(FIRST_PAIR[0]), *_tree_input(FIRST_PAIR[1], "_b"), *_ENCODER, *KERNEL_CHANGES.values(),
    _choice(
        "preset", tuple(presets.PRESETS), "paper", "Preset",
        "  \n".join(f"**{name}**: {text}" for name, text in presets.DESCRIPTIONS.items()),
    ),
    _choice("kernel", {name: RECORDS[name].title for name in SHOWN_KERNELS}, "csptk", "Kernel"),
    _choice(
        "vectors",
        {
            "static": "Built-in, words alone", "context": "Built-in, words in context",
            "named": "Built-in, named dimensions", "file": "Uploaded",
        },
        "static", "Word vectors", "Two words count as similar as far as their vectors point the same way.",
    ),
    _files("upload-vectors"),
    _text("nodes", about=(*_TREE, *_TREE_B, "k_form")),
    _text("heads", about=_TREE), _text("heads_b", about=_TREE_B),
    _text("phrase", about=_TREE), _text("phrase_b", about=_TREE_B),
    _choice("method", ("", *METHOD_TITLES), "", about=(*_TREE, *_TREE_B)),  # One of Tasks', scored beside the kernels.
    _text("candidates", "\n".join(CANDIDATES), "Sentences or trees, one on each line, or CoNLL-U"),
    _flag("plain", False, "Plain trees", "The trees without their heads and modifiers."),
    _choice(
        "layout", {"auto": "Best fit", "down": "Top down", "sideways": "Sideways", "arcs": "Arcs"}, "auto",
        "How trees are drawn",
    ),
    _choice("click", {"pair": "explains a pair", "head": "sets a head"}, "pair", "What a click on a node does"),
    _choice(
        "compare_view",
        {
            "": "", "composition": "What composition changes", "why": "Where the score comes from",
            "heads": "Change a head", "rank": "Rank a list", "settings": "Settings",
        },
        "",
    ),
    _text("phrases", "", "What two phrases mean", about=(*_TREE, *_TREE_B, "k_form")),  # By the node of A.
    _number("emphasis", _EMPHASIS),
    _choice("kind", ("all", "word", "tag", "phrase"), "all", "Node pairs to show"),
]  # fmt: skip

_PAGES = {"start": _START, "parse": _PARSE, "encode": _ENCODE, "decode": _DECODE, "compare": _COMPARE}
PARAMETERS = {page: {each.name: each for each in (*own, _PROJECTOR)} for page, own in _PAGES.items()}
EVERY_PARAMETER = {name: each for page in ("compare", *_PAGES) for name, each in PARAMETERS[page].items()}
"""For pages without a scene, which use some of the same inputs."""
_DESCRIBING = [each for own in _PAGES.values() for each in own if each.about]


def with_values(
    texts: Mapping[str, str], values: Mapping[str, object], others: Iterable[Parameter[Any]] = ()
) -> dict[str, str]:
    """The state after a pick. `others` are a host's own parameters that are `about` some."""
    change = {name: as_text(value).encode(errors="replace").decode() for name, value in values.items()}
    stale = outdated(texts, change, others)
    return {name: text for name, text in texts.items() if name not in stale} | change


def outdated(texts: Mapping[str, str], change: Mapping[str, str], others: Iterable[Parameter[Any]] = ()) -> set[str]:
    """The names whose values describe something that this change replaces."""
    changed = {name for name, text in change.items() if texts.get(name) != text and (text or name in texts)}
    return {
        each.name
        for each in (*_DESCRIBING, *others)
        if changed.intersection(each.about) and each.name in texts and each.name not in change
        # Parse and Compare each have a `method`, and the options tell whose a value is.
        and (not each.options or texts[each.name] in each.options)
    }  # fmt: skip

"""What a site makes of an example on each page."""

from collections.abc import Iterator
from functools import lru_cache

from dtk_core.api.textbook import words_for
from dtk_core.base.limits import Limit
from dtk_core.charts.cky_trace import METHOD
from dtk_core.charts.parses import Parses
from dtk_core.course.example import Example
from dtk_core.course.lessons import Step
from dtk_core.course.parameters import PAGE_SETTINGS, START_WORDS
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.round_trip import hidden_trip, telling_trips
from dtk_core.render.markdown import literal
from dtk_core.render.payloads.round_trip import first_stop, round_trip_payload
from dtk_core.render.payloads.wordless import wordless_payload
from dtk_core.render.scenes import encoding, fragments
from dtk_core.render.scenes.blocks import Button, Buttons, Folded, Text, caption
from dtk_core.render.scenes.by_grammar import CHARTS, BothWays, covering
from dtk_core.render.scenes.decoding import Outcome, decoded, verdict
from dtk_core.render.scenes.parsing import Parsed, normal_form_scene, parse_verdict, readings_scene
from dtk_core.render.scenes.trees import comparison_blocks
from dtk_core.render.site.comparing import compare_scene
from dtk_core.render.site.parts import ONLY_IN_APP, Exhibit, Group, Listing, Mounted, Part, Slider, choice, row
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import Tree

WORDS = Limit(60, "words in an example of a site")
_READINGS_OFFERED = 8


def exhibit_of(step: Step) -> Exhibit:
    example = step.example
    match step.page:
        case "start":
            return Exhibit(_start, "try a sentence of your own")
        case "parse":
            return Exhibit(_parse, "change the grammar or the sentence")
        case "encode":
            # Views with much to click stay at one size, as each click is worked out for each stop.
            moving = ["d"] if example["inside"] in ("probe", "noise", "kernel") else []
            return Exhibit(_encode, "type a tree or a fragment of your own", _sliders(step, moving))
        case "decode":
            moving = [name for name in step.grid if example.setup.heeds(name)]
            return Exhibit(_decode, "change the tree or other settings, or ask why it failed", _sliders(step, moving))
        case "compare":
            return Exhibit(compare_scene(example), "change a sentence, a head or the kernels' settings")
    notice = Text(f"This step is on the {step.page.title()} page, which only the app has.", "info")
    return Exhibit(lambda example: [notice], "follow this step")


def _sliders(step: Step, names: list[str]) -> list[Slider]:
    return [
        Slider(
            name, PAGE_SETTINGS[name].label, PAGE_SETTINGS[name].meaning, sorted({*step.grid[name], step.example[name]})
        )
        for name in names
    ]


def _start(example: Example) -> Iterator[Part]:
    tree = example.tree()
    START_WORDS.check(tree.width)
    if example["hide"]:
        trip = hidden_trip(tree)
        yield Mounted("wordless", {"payload": wordless_payload(trip.result, trip.encoded.d)})
        yield Buttons(
            [Text("**The sentence is hidden from the decoder.**"), Button("Show it", {"hide": False})],
            "hide",
            centred=True,
        )
        return
    stops = round_trip_payload(tree, telling_trips(tree))
    first = first_stop(stops, int(example["start_d"]) if "start_d" in example.values else None)
    yield Mounted("round_trip", {"stops": stops, "first": first, "tree": str(tree), "words": tree.width})
    yield Buttons(
        [Button("Hide the sentence, and get it back from the numbers alone", {"hide": True})], "hide", centred=True
    )


def _parse(example: Example) -> Iterator[Part]:
    grammar = example.cfg
    words = tuple(words_for(example["words"], grammar))
    WORDS.check(len(words))
    done = _parsed(words, grammar)
    first, second = done.ranks(example["reading"], example["against"])
    trees = [done.readings[rank - 1].tree if rank and done.readings else None for rank in (first, second)]
    ranks = {rank: str(rank) for rank in range(1, min(len(done.readings), _READINGS_OFFERED) + 1)}
    readings = [Text("Reading"), *choice(example.but(reading=first), "reading", ranks)] if second else []
    methods = choice(example, "method", {name: name.upper() for name in METHOD.options})
    payload = _textbook_payload(words, grammar, example["method"], *trees)
    heading = Group("verdict", [parse_verdict(done, first), row("readings", *readings), row("methods", *methods)])
    chart = Group("chart", [heading, Mounted("player", {"payload": payload})])
    yield Group("beside", [Listing("Grammar", example["cfg"].strip(), True), chart])
    if example["parse_view"] == "worksheet":
        yield ONLY_IN_APP
    normal_form = list(normal_form_scene(grammar))
    if example["parse_view"] == "normal":
        yield Group("tabs", [*normal_form, *readings_scene(done, first, second)])
    else:
        yield Group(
            "tabs", [*readings_scene(done, first, second), Folded("The grammar in Chomsky normal form", normal_form)]
        )


def _encode(example: Example) -> Iterator[Part]:
    tree, encoder = example.tree(), example.encoder
    WORDS.check(tree.width)
    match example["inside"]:
        case "fragments":
            yield from fragments.fragments_scene(tree, encoder, example["fragment"], example["fragment_root"])
        case "nodes":
            yield from encoding.nodes_scene(tree, encoder, example["node"])
        case "convolution":
            labels = example["toy_left"], example["toy_right"], tree.label
            yield from encoding.convolution_scene(encoder, labels, example["toy_d"], example["toy_place"])
        case "probe":
            offered = {title: str(each) for title, each in fragments.suggestions(encoder.prepare(tree)).items()}
            text = example["fragment"] or next(iter(offered.values()))
            buttons = (Button(title, {"fragment": each}, each == text) for title, each in offered.items())
            yield row("suggestions", Text(f"Ask about **{literal(text)}**, or"), *buttons)
            yield from fragments.probe_scene(tree, encoder, text)
        case "noise":
            yield from encoding.separation_scene(tree, encoder)
        case _:
            yield from encoding.kernel_scene(tree, example.tree("_b"), encoder)


def _decode(example: Example) -> Iterator[Part]:
    tree = example.tree()
    WORDS.check(tree.width)
    attempt = Attempt.of(example.setup, tree, example.grammar(tree))
    done, textbook = _decoded(attempt), covering(example.textbook, attempt) if attempt.record.needs_words else None
    heading: list[Part] = [verdict(done)]
    payload, remark = done.payload, f"**{attempt.record.title}.** {attempt.record.meaning}"
    ways = textbook and BothWays(attempt, done, _parsed(attempt.words, textbook))
    if ways:
        heading.append(row("charts", *choice(example, "chart", CHARTS)))
        remark = ways.summary
        if example["chart"] == "grammar":
            payload = _textbook_payload(attempt.words, textbook, *ways.textbook_chart)
    yield Group("verdict", heading)
    if attempt.record.needs_rules and (missing := attempt.grammar.missing_rules(tree)):
        yield Text(
            literal(f"The grammar lacks these rules of the tree: {'; '.join(map(str, missing[:12]))}"), "warning"
        )
    yield caption(remark)
    yield Mounted(done.component, {"payload": payload})
    if example["view"] not in ("trees", "readings"):
        yield ONLY_IN_APP
    rivals = list(ways.rivals_scene()) if ways and example["view"] == "readings" else []
    yield Group("tabs", [*rivals, *comparison_blocks(done.expected, done.result.tree, "result", done.result.pieces)])
    if example["grammar"] == "typed":
        yield Listing("Grammar", example["rules"].strip())


@lru_cache(256)
def _decoded(attempt: Attempt) -> Outcome:
    return decoded(attempt, trace=True)


@lru_cache(8)
def _parsed(words: tuple[str, ...], grammar: CFG) -> Parsed:
    return Parsed.of(Parses(words, grammar))


@lru_cache(16)
def _textbook_payload(words: tuple[str, ...], grammar: CFG, method: str, lit: Tree | None, rival: Tree | None) -> str:
    return _parsed(words, grammar).payload(method, lit, rival)

"""A worksheet and its key, from the page's grammar and sentence."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from dtk_core.base.errors import DtkError
from dtk_core.render.documents.worksheet import worksheet_html, worksheet_latex
from dtk_core.scenes.blocks import Block, Columns, Download, Preview, caption, row
from dtk_core.scenes.host import Host, kept
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import notice_blocks
from dtk_core.scenes.shared.typed_trees import TYPED_CHARACTERS
from dtk_core.teaching.worksheets.making import TITLE, make_worksheet
from dtk_core.teaching.worksheets.parts import Subject, Worksheet
from dtk_core.teaching.worksheets.settings import SheetSettings
from dtk_core.teaching.worksheets.subjects import subjects_of
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.sentence_lists import find_sentences

_SIDES = {False: "Sheet", True: "Answer key"}


def worksheet_block(inputs: Inputs, words: tuple[str, ...], grammar: CFG) -> Block:
    def sheet() -> Worksheet:
        TYPED_CHARACTERS.check(len(inputs["sheet"]) + len(inputs["sheet_title"]))
        chosen = SheetSettings(*(inputs[name] for name in ("exercises", "sheet_given", "sheet_layout", "sheet_seed")))
        return _made(inputs.host, inputs["sheet"], words, grammar, chosen, inputs["sheet_title"].strip() or TITLE)

    return Columns([2, 3], [_choices(inputs, words, sheet), _preview(sheet)])


def _choices(inputs: Inputs, words: tuple[str, ...], sheet: Callable[[], Worksheet]) -> Iterator[Block]:
    control = inputs.control
    yield control("sheet", "lines", height=100, placeholder=" ".join(words))
    yield control("exercises")
    yield row(control("sheet_given"), control("sheet_layout"), align="top")
    title, variant = control("sheet_title", most_characters=200), control("sheet_seed", "number", width=130)
    yield row(title, variant, control("paper"), align="top")
    with suppress(DtkError):  # The message stands in the preview's place.
        made, as_latex = sheet(), partial(worksheet_latex, paper=inputs["paper"])
        for kind, suffix, write in (("HTML", "html", partial(worksheet_html)), ("LaTeX", "tex", as_latex)):
            files = (
                Download(f"{name} as {kind}", f"worksheet{'-key' * is_key}.{suffix}", partial(write, made, is_key))
                for is_key, name in _SIDES.items()
            )
            yield row(*files, gap="xsmall")
        yield caption("Open the HTML and print it, on A4 or Letter.")


def _preview(sheet: Callable[[], Worksheet]) -> Iterator[Block]:
    made = sheet()
    yield from notice_blocks(made.notices)
    yield Preview({title: worksheet_html(made, is_key) for is_key, title in _SIDES.items()})


@kept(16)
def _made(host: Host, text: str, words: tuple[str, ...], grammar: CFG, chosen: SheetSettings, title: str) -> Worksheet:
    found, notices = find_sentences(text, None) if text.strip() else ([], [])
    sheet = make_worksheet(subjects_of(found, grammar) or [Subject(words, grammar)], chosen, title, host.give_way)
    return sheet._replace(notices=[*notices, *sheet.notices])

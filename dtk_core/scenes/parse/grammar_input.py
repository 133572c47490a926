"""The Parse page's grammar: typed or uploaded, with its start symbol and what is odd about it."""

from collections.abc import Iterator

from dtk_core.base.errors import DtkError
from dtk_core.base.text import decode_text
from dtk_core.charts.parses import cycle_note
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Control, FileInput, Group, Menu, NewFile, Panel, Text, caption, row, warning
from dtk_core.scenes.examples import GRAMMARS
from dtk_core.scenes.host import Host, Upload, kept
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import as_sentence, error_blocks, notice_blocks
from dtk_core.scenes.parameter import files_name
from dtk_core.scenes.shared.grammar_choice import TYPED_RULES, grammar_file_values
from dtk_core.scenes.yours import yours
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_checks import cfg_warnings
from dtk_core.trees.grammars.cfg_reading import CfgScan, scan_cfg

_UPLOAD = "cfg-upload"


class GrammarInput:
    """While the text has a fault, `grammar` is the last good one."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.file = inputs, next(iter(inputs.files(_UPLOAD)), None)
        self.text = self.good_text = "" if self.file else inputs["cfg"]
        if self.file:
            inputs.link.leave_out("The uploaded grammar is not in the link: send its file too.")
        self.scan = good = inputs.read_files(_UPLOAD, _scan_file) if self.file else _scan_typed(inputs.host, self.text)
        if isinstance(good, DtkError) and self.text.strip():
            self.good_text = inputs["good_cfg"]
            good = _scan_typed(inputs.host, self.good_text)
        self.as_written = self.grammar = None if isinstance(good, DtkError) else good.grammar
        if self.grammar and inputs["start"] in self.grammar.labels:
            self.grammar = self.grammar.starting_at(inputs["start"])

    def blocks(self) -> Iterator[Block]:
        yield Group([self._box()], "brackets-cfg")
        yield Group(self._notes(), gap="xsmall")

    def _box(self) -> Block:
        if self.file:
            return Text(f"**Grammar:** {literal(self.file.name)}")
        return self.inputs.control(
            "cfg", "lines", height=340, placeholder="S -> NP VP\nNP -> 'we'\nVP -> 'sleep'",
            change=lambda text: {"cfg": text, "good_cfg": self.good_text},
        )  # fmt: skip

    def _notes(self) -> Iterator[Block]:
        file = Panel("File", [FileInput(_UPLOAD, "A file of rules, or a treebank to count a PCFG in")])
        yield row(*self._start_choice(), file, align="bottom", gap="xsmall")
        if self.grammar and not isinstance(self.scan, DtkError):
            warnings, cycle = _remarks(self.inputs.host, self.grammar)
            yield from (warning(literal(as_sentence(each))) for each in warnings)
            yield from notice_blocks([*self.scan.notices, *filter(None, [cycle])])

    def _start_choice(self) -> Iterator[Control]:
        """Choosing the grammar's own start symbol is no choice, so that the next grammar gets its own."""
        if self.grammar and (written := self.as_written):
            yield self.inputs.control(
                "start", "menu", value=self.grammar.start, options={label: label for label in written.labels},
                change=lambda label: {"start": "" if label == written.start else label},
            )  # fmt: skip

    def fault_blocks(self) -> Iterator[Block]:
        if isinstance(self.scan, DtkError) and (self.file or self.text.strip()):
            yield from error_blocks(self.scan, self.text)
            if self.grammar:
                yield caption("The page still shows the last good grammar.")
        elif isinstance(self.scan, DtkError):
            yield Text("Type or paste a grammar with its words, or choose one of the examples.", "info")

    def examples(self) -> Menu:
        fresh = {"start": "", "step": "", "good_cfg": self.good_text, files_name(_UPLOAD): ""}
        picks = {title: fresh | {"cfg": each["grammar"], "words": each["words"]} for title, each in GRAMMARS.items()}
        own = {title: fresh | {"cfg": entry.text} for title, entry in yours(self.inputs.host, "grammars").items()}
        return Menu("Examples", "grammar-examples", picks | own)

    def for_decode(self) -> dict[str, object]:
        """The values that give the Decode page the grammar on show, words and probabilities included."""
        if self.file:
            return grammar_file_values(NewFile(self.file.name, self.file.data))
        return {"grammar": "typed", "rules": self.good_text, "add_rules": False}


@kept(32)
def _scan_typed(host: Host, text: str) -> CfgScan | DtkError:
    try:
        TYPED_RULES.check(len(text))
        return _usable(scan_cfg(text))
    except DtkError as error:
        return error.with_traceback(None)


def _scan_file(upload: Upload) -> CfgScan:
    file = decode_text(upload.data, upload.name)
    scan = _usable(scan_cfg(file.text, file.name))
    return CfgScan(scan.grammar, file.notices + scan.notices)


def _usable(scan: CfgScan) -> CfgScan:
    """A grammar whose normal form passes a limit is a fault of the text, and must not become the last good one."""
    cycle_note(scan.grammar)
    return scan


@kept(32)
def _remarks(host: Host, grammar: CFG) -> tuple[tuple[str, ...], str | None]:
    return tuple(cfg_warnings(grammar)), cycle_note(grammar)

"""The one tree input: an example, typed brackets, or a sentence for which the parser drafts a tree."""

from collections.abc import Iterator
from contextlib import suppress
from html import escape

from dtk_core.base.errors import DtkError, InputError
from dtk_core.kernels.other_readings import NamedReading, grammar_readings, parser_readings
from dtk_core.language.parser.parsing import tokens_to_parse
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import (
    Block,
    Button,
    Control,
    Editor,
    Group,
    Html,
    Menu,
    Pick,
    Settle,
    caption,
    row,
    warning,
)
from dtk_core.scenes.examples import EXAMPLES
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import error_blocks, notice_blocks
from dtk_core.scenes.parameter import as_text
from dtk_core.scenes.shared import typed_trees
from dtk_core.scenes.shared.typed_trees import (
    TYPED_CHARACTERS,
    Typed,
    likely_trees,
    new_input,
    new_tree,
    read_typed,
    readings_under,
    tree_values,
)
from dtk_core.scenes.yours import yours
from dtk_core.trees.dependencies.mapping import DependencyTree, with_annotations
from dtk_core.trees.edits import bare_tree
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.notations.writing import indented
from dtk_core.trees.reading import looks_like_tree, read_tree
from dtk_core.trees.sentence_match import match_sentence
from dtk_core.trees.tree import Tree

_BRACKETS_HEIGHT, _LOW_BRACKETS_HEIGHT = 290, 96


class TreeInput:
    """Always has a `tree`: while the text has a fault, the last good one.

    Inputs with the same suffix share their tree across pages. A `grammar` parses a sentence if it has its words.
    """

    def __init__(self, inputs: Inputs, suffix: str = "", grammar: CFG | None = None) -> None:
        self.inputs, self.suffix, self.grammar = inputs, suffix, grammar
        self.names = [f"{name}{suffix}" for name in ("tree", "good_tree", "sentence", "guess", "clean", "edit")]
        self.name, self.good_name, self.sentence_name, self.guess_name, self.clean_name, self.edit_name = self.names
        self.default = inputs.parameter(self.name).default
        self.text, self.sentence = inputs[self.name], inputs[self.sentence_name]
        self.is_guess, self.is_editing = inputs[self.guess_name], inputs[self.edit_name]
        self.clean = inputs[self.clean_name]
        self.drafted: dict[str, object] = {}
        if self.sentence and self.name not in inputs.texts:
            self.text = ""
        self.typed = self._read()
        self.shown = self.typed if self.typed.tree else read_typed(inputs[self.good_name] or self.default, self.clean)
        self.tree = self.shown.tree or read_tree(self.default)
        inputs.link.values[self.name] = self.typed.for_link or self.text

    def _read(self) -> Typed:
        if not self.text.strip() and self.sentence:
            try:
                own = readings_under(self.inputs.host, self.grammar, self.sentence)
                tree = own[0] if own else typed_trees.parse_sentence(self.inputs.host, self.sentence)
            except DtkError as error:
                return Typed(None, error)
            self.drafted = tree_values(tree, self.suffix) | {self.guess_name: True}
            self.inputs.link.values |= {name: as_text(value) for name, value in self.drafted.items()}
            self.text, self.clean, self.is_guess = as_text(tree), self.drafted[self.clean_name], True
        elif not self.text.strip() and self.is_editing and self.inputs.texts.get(self.good_name):
            return Typed(None, InputError("the editor is empty: type a tree such as (S (NP I) (VP slept))"))
        elif not self.text.strip():
            self.text = self.default
        return read_typed(self.text, self.clean)

    def block(self, label: str = "Type a sentence or a bracketed tree", narrow: bool = False) -> Block:
        """In a `narrow` input, the editor's brackets go under its drawing, and so are kept low."""
        return Group(self._blocks(label, narrow), f"tree-input{self.suffix}", gap="xsmall")

    def _blocks(self, label: str, narrow: bool) -> Iterator[Block]:
        if self.drafted:
            yield Settle(self.drafted)
        line = self.sentence or " ".join(self.tree.words)
        if self.typed.error and self.text.strip() and not self.is_editing:
            line = self.text.replace("\n", " ")
        examples = {title: self._replaced(text) for title, text in EXAMPLES.items()}
        own = {title: self._replaced(*entry[1:]) for title, entry in yours(self.inputs.host, "trees").items()}
        editing = "Close editor" if self.is_editing else "Edit tree"
        yield row(
            Control("line", f"line-{self.name}", label, line, self._line_typed),
            Menu("Examples", f"menu-{self.name}", examples | own),
            Button(editing, {self.edit_name: not self.is_editing}, f"edit-{self.name}"),
            align="bottom",
        )
        if self.is_editing:
            editor = Editor(self.tree, f"drawing-{self.name}", self._tree_edited)
            yield row(editor, self._brackets(narrow), key=f"tree-editor{self.suffix}", align="top")
        yield from self._fault(self.typed.error) if self.typed.error else self._remarks()

    def _brackets(self, narrow: bool) -> Control:
        text, tree, scan = self.text, self.typed.tree, self.typed.scan
        if tree and text == str(tree):
            text = indented(tree, 48)
        elif isinstance(tree, DependencyTree) and "\n" not in text and scan and len(scan.found) == 1:
            text = tree.lines
        return Control(
            "lines", f"brackets-{self.name}",
            f"The tree as {'CoNLL-U' if isinstance(tree, DependencyTree) else 'brackets'}", text, self._tree_typed,
            height=_LOW_BRACKETS_HEIGHT if narrow else _BRACKETS_HEIGHT, is_labelled=not narrow, as_typed=self.text,
        )  # fmt: skip

    def _fault(self, error: DtkError) -> Iterator[Block]:
        yield from error_blocks(error, self.text)
        ways_out = []
        if self.sentence and not self.text.strip():
            ways_out = [Button("Try again", {}, f"retry-{self.name}"), *self._bare_words()]
        yield row(caption("The page still shows the last good tree.", narrow=True), *ways_out)

    def _remarks(self) -> Iterator[Block]:
        scan = self.typed.scan
        assert scan is not None
        notices: list[object] = [*scan.notices]
        if len(scan.found) > 1:
            notices.append(f"This text holds {len(scan.found):,} trees, and the first is used")
        if self.is_guess:
            yield self._other_readings()
            with suppress(DtkError):
                if (count := len(tokens_to_parse(self.sentence))) > 1:
                    notices.append(
                        f"This text has {count} sentences. Each was parsed alone, and they are joined under one S"
                    )
        elif self.sentence:
            yield from self._mismatch()
        yield from notice_blocks(notices)
        if scan.cleaning or not self.clean:
            what = caption(literal(scan.cleaning or "The tree is used exactly as typed."))
            yield row(self.inputs.control(self.clean_name), what)

    def _other_readings(self) -> Block:
        own, tree = [], self.tree
        with suppress(DtkError):
            own = readings_under(self.inputs.host, self.grammar, self.sentence)
        if tree in own:
            named, source = grammar_readings(tree, own), f"Reading {own.index(tree) + 1} of your grammar."
        else:
            named = parser_readings(tree, likely_trees(self.inputs.host, tree.words))
            source = "The tree is the parser's guess."
        buttons = (
            Button(_title(reading), tree_values(reading.tree, self.suffix), f"reading-{self.name}-{place}")
            for place, reading in enumerate(named)
        )
        remark = caption(f"{source} {'Other readings:' if named else 'Use “Edit tree” to change it.'}", narrow=True)
        return row(remark, *buttons, key=f"readings-{self.name}", gap="xsmall")

    def _mismatch(self) -> Iterator[Block]:
        if (match := match_sentence(self.sentence[: TYPED_CHARACTERS.most], self.tree)).agrees:
            return
        yield warning("The sentence and the tree have different words. The page uses the tree's.")
        typed = "".join(_word_cell(pair.typed, pair.same) for pair in match.pairs)
        in_tree = "".join(_word_cell(pair.in_tree, pair.same) for pair in match.pairs)
        rows = f'<tr><th scope="row">Sentence</th>{typed}</tr><tr><th scope="row">Tree</th>{in_tree}</tr>'
        yield Html(f'<div class="dtk-scroll" tabindex="0"><table class="dtk-table dtk-words">{rows}</table></div>')
        yield row(
            Button("Use the tree's words", {self.sentence_name: ""}, f"words-{self.name}"),
            Button("Parse the sentence", self._replaced("", self.sentence), f"parse-{self.name}"),
            *self._bare_words(),
        )

    def _bare_words(self) -> Iterator[Button]:
        with suppress(DtkError):
            pick = new_tree(bare_tree(self.sentence.split()), self.suffix) | {self.edit_name: True}
            yield Button("Build it from bare words", pick, f"bare-{self.name}")

    def _replaced(self, text: str, sentence: str = "") -> Pick:
        return new_input(text, sentence, self.suffix) | {self.good_name: self.shown.for_link}

    def _line_typed(self, typed: str) -> Pick:
        line = typed.strip()
        if looks_like_tree(line):
            return self._replaced(line)
        is_own = self.text.strip() and not self.is_guess and self.text not in (*EXAMPLES.values(), self.default)
        # A tree that the visitor is building stays, and is set against the sentence.
        return {self.sentence_name: line} if not line or (is_own and self.is_editing) else self._replaced("", line)

    def _tree_typed(self, text: str) -> Pick:
        sentence = "" if self.is_guess and not text.strip() else self.sentence
        return {**self._replaced(text, sentence), self.guess_name: False}

    def _tree_edited(self, tree: Tree) -> Pick:
        tree = with_annotations(tree, self.tree)
        if tree.words != self.tree.words:
            return new_tree(tree, self.suffix)
        return tree_values(tree, self.suffix) | {self.guess_name: False}


def _title(reading: NamedReading) -> str:
    anchor = f" *{literal(reading.anchor)}*" if reading.anchor else ""
    return f"*{literal(reading.phrase)}* {literal(reading.relation)}{anchor}"


def _word_cell(word: str | None, same: bool) -> str:
    text = "—" if word is None else escape(word)
    return f"<td>{text}</td>" if same else f"<td><mark>{text}</mark></td>"

"""CoNLL-U, read a sentence at a time so that each fault has its line, and written again."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from conllu import TokenList
from conllu.exceptions import ParseException
from conllu.models import Token as Row
from conllu.parser import DEFAULT_FIELDS, parse_line
from conllu.serializer import serialize_field

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.trees.dependencies.labels import TAGS
from dtk_core.trees.dependencies.mapping import DependencyTree, tokens_of
from dtk_core.trees.dependencies.tokens import EMPTY, ROOT, Token, Tokens, heads_of, top_down
from dtk_core.trees.given import TreeLike, as_tree

Line = tuple[int, str]
_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_STARTS_ROW = re.compile(r"1\t[^\t(\[]+\t")
_NEEDED = ("id", "form", "head", "deprel")
_QUOTED_BY_SPREADSHEET = re.compile(r'"((?:[^"]|"")*)"')
_SPREADSHEET_TRACE = re.compile(r'\t\t\r?$|^"#|\t(?:""""|",")\t', re.MULTILINE)
"""Rows padded to one width, a quoted comment, or a quotation mark or comma in quotes."""
_WIDTH, _HEAD = len(DEFAULT_FIELDS), DEFAULT_FIELDS.index("head")


def is_conllu(text: str) -> bool:
    """Whether one of the first lines is a word's row."""
    lines = list(islice((line for _, line in _lines(text[:100_000]) if line), 200))
    has_id = any(re.match(r"# ?(sent_id|text) ?=", line) for line in lines)
    return any(_COLUMNS.match(line) or _is_row(line) or (has_id and _STARTS_ROW.match(line)) for line in lines)


def read_sentences(text: str, source: str | None = None) -> Iterator[tuple[int, DependencyTree] | InputError]:
    """Each sentence with its first line's number, or else what is wrong with it."""
    fields: Sequence[str] = DEFAULT_FIELDS
    # CoNLL-U has no quoting, so "a,b" is a form with its quotes unless the whole file shows a spreadsheet's hand.
    is_quoted = bool(_SPREADSHEET_TRACE.search(text)) and '\t"\t' not in text
    for block in _blocks(text):
        fields = _declared(line for _, line in block) or fields
        if all(line.startswith("#") for _, line in block):
            continue
        try:
            yield block[0][0], _sentence(block, fields, is_quoted)
        except InputError as error:
            yield type(error)(error.cause, source, error.line or block[0][0])


def conllu_text(tree: TreeLike) -> str:
    """One sentence, with the empty line that ends it."""
    tree = as_tree(tree)
    if isinstance(tree, DependencyTree) and tree.lines:
        return tree.lines + "\n\n"
    tokens = tokens_of(tree)
    columns = (
        (number, one.form, one.lemma, one.tag, one.fine_tag, one.features, one.head + 1, one.relation, None, None)
        for number, one in enumerate(tokens, 1)
    )
    rows = TokenList([Row(zip(DEFAULT_FIELDS, row, strict=True)) for row in columns])
    rows.metadata["text"] = " ".join(token.form for token in tokens)
    return rows.serialize()


def conllu_document(trees: Iterable[TreeLike]) -> Iterator[str]:
    """The sentences of one file. Where their columns differ, each gets the ten usual ones and all the others."""
    sentences = [conllu_text(tree).rstrip("\n").split("\n") for tree in trees]
    layouts = [_declared(lines) or DEFAULT_FIELDS for lines in sentences]
    distinct = list(dict.fromkeys(layouts))
    fields = distinct[0] if len(distinct) == 1 else tuple(dict.fromkeys(chain(DEFAULT_FIELDS, *distinct)))
    if fields != DEFAULT_FIELDS:
        yield _declaration(fields) + "\n"
    for lines, layout in zip(sentences, layouts, strict=True):
        if not fields == layout == DEFAULT_FIELDS:
            lines = [_rearranged(line, layout, fields) for line in lines if not _COLUMNS.match(line)]
        yield "\n".join(lines) + "\n\n"


def _declared(lines: Iterable[str]) -> tuple[str, ...]:
    declarations = [tuple(found[1].lower().split()) for found in map(_COLUMNS.match, lines) if found]
    return declarations[-1] if declarations else ()


def _declaration(fields: Sequence[str]) -> str:
    return f"# global.columns = {' '.join(fields).upper()}"


def _rearranged(line: str, old: Sequence[str], new: Sequence[str]) -> str:
    if line.startswith("#") or old == new:
        return line
    cells = dict(zip(old, line.split("\t"), strict=True))
    return "\t".join(cells.get(name, EMPTY) for name in new)


def _lines(text: str) -> Iterator[Line]:
    text = text.removeprefix("\ufeff").strip(" ")
    if "\n" not in text.strip() and (rows := _rows_on_one_line(text.strip())):
        return ((1, row) for row in rows)
    # A block copied from a web page or a chat may come with its fences.
    lines = (line.strip() for line in re.split(r"\r\n?|\n", text))
    lines = (_unquoted(line) if line.startswith('"#') else line for line in lines)
    return ((number, "" if line.startswith("```") else line) for number, line in enumerate(lines, 1))


def _rows_on_one_line(text: str) -> list[str]:
    """A one-line text box turns the line breaks of what is pasted into spaces."""
    for first in islice(re.finditer(r"(?:^|\s)(1(?:-[0-9]+)?\s)", text), 20):
        comments, rest = text[: first.start()], text[first.start(1) :]
        if "\t" in rest:
            rows = re.findall(r"\s*((?:#[^\t]*?\s)??)([-.0-9]+(?:\t[^\t]*){8}\t\S*)", rest)
            rows = [part.strip() for both in rows for part in both if part]
            if len("".join(rows).replace(" ", "")) != len(rest.replace(" ", "")):
                continue
        else:
            cells = rest.split()
            rows = ["\t".join(cells[start : start + _WIDTH]) for start in range(0, len(cells), _WIDTH)]
            if not all(map(_ID.fullmatch, cells[::_WIDTH])):
                continue
        if rows and _is_row(rows[0] if "\t" in rest else rows[0].replace("\t", " ")) and comments[:1] in "#":
            return [*re.split(r"\s+(?=# ?[\w. ]+=)", comments), *rows] if comments else rows
    return []


def _is_row(line: str) -> bool:
    tabbed = line.count("\t") > _HEAD
    cells = line.split("\t") if tabbed else line.split()
    if len(cells) <= _HEAD + 1 or not _ID.fullmatch(cells[0].strip()) or re.match(r"[(\[]\w", cells[1]):
        return False
    has_head = cells[_HEAD].strip().isdecimal() or cells[_HEAD] == EMPTY
    return has_head and (EMPTY in cells or cells[3] in TAGS or (tabbed and cells[_HEAD + 1].lower() == "root"))


def _blocks(text: str) -> Iterator[list[Line]]:
    """A sentence ends at an empty line or, where that was lost, before the next one's comments or first word."""
    block: list[Line] = []
    has_words = False
    for number, line in _lines(text):
        if block and (not line or (has_words and re.match(r"# ?(sent_id|text|new)|1(-[0-9]+)?\s", line))):
            yield block
            block, has_words = [], False
        if line:
            block.append((number, line))
            has_words |= bool(re.match(r"[0-9]+\s", line))
    if block:
        yield block


def _sentence(block: list[Line], fields: Sequence[str], is_quoted: bool) -> DependencyTree:
    if missing := [name.upper() for name in _NEEDED if name not in fields]:
        raise InputError(f"global.columns lacks {' and '.join(missing)}")
    tokens: list[Token] = []
    numbers: list[int] = []
    # A sentence may be written without the others, so it carries the names of unusual columns with it.
    kept = [] if fields == DEFAULT_FIELDS or _declared(line for _, line in block) else [_declaration(fields)]
    wording = next((line for _, line in block if re.match(r"# ?text ?=", line)), "").split()
    for number, line in block:
        if not line.startswith("#"):
            cells = _cells(line, len(fields), number)
            line = "\t".join(_unquoted(cell) if is_quoted and cell not in wording else cell for cell in cells)
            if token := _token(line, fields, len(tokens) + 1, number):
                tokens.append(token)
                numbers.append(number)
        kept.append(line)
    limits.WORDS.check(len(tokens))
    _check_arcs(tuple(tokens), numbers)
    return DependencyTree(tuple(tokens), "\n".join(kept))


def _cells(line: str, width: int, number: int) -> list[str]:
    by_tab = [cell.strip() for cell in line.split("\t")]
    for cells in (by_tab, re.split(r"\t| {2,}", line), line.split()):
        # The last two columns are often left off.
        if len(cells) == width or (width == _WIDTH and len(cells) == _WIDTH - 2):
            return [cell or EMPTY for cell in cells] + [EMPTY] * (width - len(cells))
    found = len(by_tab if len(by_tab) > 1 else line.split())
    raise InputError(f"a CoNLL-U row has {width} columns with tabs between, and this has {found}", line=number)


def _unquoted(cell: str) -> str:
    quoted = _QUOTED_BY_SPREADSHEET.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted and re.search('[",]', quoted[1]) else cell


def _token(line: str, fields: Sequence[str], expected: int, number: int) -> Token | None:
    """None for a multiword token or an empty node, which have no place in the basic tree."""
    cells = dict(zip(fields, line.split("\t"), strict=True))
    if not _ID.fullmatch(cells["id"]):
        raise InputError(f"the ID must be a number such as 3, 3-4 or 3.1, not {cells['id'][:20]!r}", line=number)
    if not cells["id"].isdecimal():
        return None
    if not re.fullmatch(r"[0-9]{1,9}", cells["head"]):
        cause = (
            f"the HEAD of “{cells['form'][:40]}” must be a word's number, or 0 for the root, not {cells['head'][:20]!r}"
        )
        raise InputError(cause, line=number)
    try:
        row = parse_line(line, fields)
    except ParseException as error:
        raise InputError(str(error), line=number) from error
    if row["id"] != expected:
        raise InputError(f"word {expected} should come here, not word {row['id']}", line=number)
    form, tag, relation, lemma, fine_tag, features = (
        serialize_field(row.get(name)) for name in ("form", "upos", "deprel", "lemma", "xpos", "feats")
    )
    return Token(form, tag, row["head"] - 1, relation, lemma, fine_tag, features)


def _check_arcs(tokens: Tokens, numbers: list[int]) -> None:
    if not tokens:
        raise InputError("this sentence has no words")
    for token, number in zip(tokens, numbers, strict=True):
        if token.head >= len(tokens):
            cause = f"the HEAD of “{token.form}” is word {token.head + 1}, and the sentence has {len(tokens)}"
            raise InputError(cause, line=number)
    roots = [place for place, token in enumerate(tokens) if token.head == ROOT]
    if len(roots) > 1:
        cause = f"“{tokens[roots[0]].form}” and “{tokens[roots[1]].form}” both have HEAD 0, and a tree has one root"
        raise InputError(cause, line=numbers[roots[1]])
    if lost := set(range(len(tokens))) - set(top_down(heads_of(tokens))):
        place = min(lost)
        for _ in lost:
            place = tokens[place].head
        cause = f"the heads from “{tokens[place].form}” run in a circle" + ("" if roots else ", and no word has HEAD 0")
        raise InputError(cause, line=numbers[place])

"""Trees as Python prints them, Tree('S', [Tree('NP', ['I'])]), and as nested lists or tuples. Nothing is executed."""

import ast
import json
import re
import warnings
from contextlib import suppress

from dtk_core.trees.notations.assembling import TOKEN_CHARACTERS, Assembler, Fault, Reading
from dtk_core.trees.notations.wordless import settled, word_or_empty

STRING = r"""u?(?:'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+")"""
CALL = r"(?:\w{1,20}\.){0,3}[A-Za-z]{0,30}?Tree\("
_BARE_LABEL = r"[\w$.-]{1,100}+(?:\[(?:[^\[\]\n]|\[(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+\])*+\])?"
_PROBABILITY = r"(?:\s*+\(p=[\d.e+-]++\)|\s*+\[[\d.e+-]++\])?"
_TOKEN = re.compile(
    rf"{CALL}\s*+(?:(?P<call>{STRING})|(?P<bare>{_BARE_LABEL}))\s*+,\s*+\["
    rf"|\(\s*+(?P<tagged>{STRING})\s*+,\s*+(?P<tag>{STRING})\s*+\)|[\[(]\s*+(?P<list>{STRING})"
    rf"|(?P<close>\]\s*+,?\s*+(?:(?:log)?prob=[\d.e+-]++)?\){_PROBABILITY}|[\])])|(?P<word>{STRING})|(?P<other>[^\s,])"
)


def parse_python(text: str, start: int, end: int) -> Reading:
    assembler = Assembler()
    is_call = text[start] not in "[("
    for token in _TOKEN.finditer(text, start, end):
        kind = token.lastgroup
        if kind == "bare":
            assembler.open("".join(token[kind].split()), token.start())
        elif kind == "call" or (kind == "list" and not is_call):
            is_unlabelled = len(token[kind].removeprefix("u")) == 2
            assembler.open("" if is_unlabelled else "_".join(_string(token, kind).split()), token.start())
        elif kind == "tag":
            # nltk's chunkers put the word first; a tree of tuples has the label first throughout.
            label, word = ("tag", "tagged") if is_call else ("tagged", "tag")
            assembler.tagged_word("_".join(_string(token, label).split()), _word(token, word), token.start())
        elif kind == "word" and assembler.depth:
            assembler.word(_word(token, kind))
        elif kind == "close" and assembler.depth:
            assembler.innermost.is_marked_empty = is_call
            assembler.close()
        else:
            raise Fault(f"a quoted word or a tree should stand here, not {token[0][:20]!r}", token.start())
        if assembler.tree:
            return settled(assembler, start, token.end(), word_or_empty(assembler.has_words))
    raise assembler.unclosed()


def _word(token: re.Match[str], group: str) -> str:
    # A no-break space keeps 'New York' one word when the tree is written with brackets.
    return "\u00a0".join(_string(token, group).split())


def _string(token: re.Match[str], group: str) -> str:
    literal = token[group]
    TOKEN_CHARACTERS.check(len(literal))
    value = literal.removeprefix("u")[1:-1]
    if "\\" in value:
        value = _unescaped(literal)
    if not value.strip() or re.search("[\0\ud800-\udfff]", value):
        raise Fault("this string is empty, or holds an escape that stands for no character", token.start(group))
    return value


def _unescaped(literal: str) -> str:
    with suppress(ValueError):
        return str(json.loads(literal))
    with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
        return str(ast.literal_eval(literal))
    return ""

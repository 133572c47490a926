"""The linguists' notation, [S [NP I] [VP slept]], with the marks that tree drawers on the web add to it."""

import re

from dtk_core.trees.notations.assembling import JOINER, SPACE, Assembler, Fault, Reading
from dtk_core.trees.notations.wordless import settled, word_or_empty

_FEATURE = r"[+±][^\W\d]|[-−–](?i:wh|q|past|pst|fin|tense|pl|def)|\w{1,30}=|[a-z]{2,30}:[a-z]|u[A-Zφ]\w{0,9}+\*?[\],:]"
_FEATURES = rf"\[(?=(?:\w{{1,30}}+,\s*+){{0,9}}(?:{_FEATURE}))[^\[\]\n]{{1,200}}+\]"
_QUOTED = r"""["“](?![\s\]])(?:[^"“”\[\]\n]|\[[^"\[\]\n]*+\]){1,500}+(?<!\s)["”](?![^\s\[\]])"""
_ARROW = r"(?<=\s)(?:->|<-|<>)\d{1,3}(?![^\s\]])"


def _tokens(piece: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<features>{_FEATURES})|{_ARROW}|\[[{SPACE}]*+(?P<open>\^?{_QUOTED}|(?:{piece})?+)|(?P<close>\])"
        rf"|(?P<quoted>{_QUOTED})|(?P<word>{piece}(?:{JOINER}++{piece})*+)"
    )


_TOKEN = _tokens(rf"(?:\\[\[\]]|[^{SPACE}\[\]])++")
_TOKEN_WITHOUT_ESCAPES = _tokens(rf"[^{SPACE}\[\]]++")


def parse_square(text: str, start: int, end: int) -> Reading:
    try:
        return _parse(_TOKEN, text, start, end)
    except Fault:
        return _parse(_TOKEN_WITHOUT_ESCAPES, text, start, end)  # The backslash may be a word: [SYM \]


def _parse(tokens: re.Pattern[str], text: str, start: int, end: int) -> Reading:
    assembler = Assembler()
    for token in tokens.finditer(text, start, end):
        kind = token.lastgroup
        if kind == "features" and assembler.depth:
            assembler.remarks.append(f"left out as features: {token[0]}")
            assembler.innermost.is_marked_empty = True
        elif kind == "features":
            raise Fault("these brackets hold no words", start)
        elif kind == "open":
            assembler.open(_label(token["open"]), token.start())
        elif kind == "quoted":
            for word in token[0][1:-1].split():
                assembler.word(word)
        elif kind == "word":
            is_last = text.startswith("]", token.end())
            if word := _word(token[0], is_first=not assembler.innermost.children, is_last=is_last):
                assembler.word(word)
        elif kind == "close":
            node = assembler.innermost
            # In [C ], the space leaves room for a word that is not there.
            is_spaced = text[token.start() - 1].isspace() and not text[node.offset + 1].isspace()
            node.is_marked_empty |= is_spaced and node.label[:1].isupper() and assembler.has_words
            assembler.close()
        if assembler.tree:
            return settled(assembler, start, token.end(), word_or_empty(assembler.has_words))
    raise assembler.unclosed()


def _label(written: str) -> str:
    """Without its quotes, and the caret before or after it that asks for a triangle."""
    label = written.strip("^") or written
    return "_".join(label[1:-1].split()) if re.fullmatch(_QUOTED, label) else _unescaped(label)


def _word(written: str, is_first: bool, is_last: bool) -> str:
    """Without the caret before a phrase's words, and the <1> that an arrow starts from."""
    if is_first and written.startswith("^") and (written[1:2].isalnum() or (written == "^" and not is_last)):
        written = written[1:]
    return _unescaped(re.sub(r"(?<=\w)<\d{1,3}>$", "", written))


def _unescaped(text: str) -> str:
    return text.replace("\\[", "[").replace("\\]", "]")

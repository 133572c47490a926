"""Typed English to Penn Treebank tokens. Characters stay as typed: nothing is respelled, and only spaces are lost."""

import re
import unicodedata
from collections.abc import Sequence

_TITLES = "Mr Mrs Ms Messrs Dr Prof St Mt Ft Gen Gov Sen Rep Rev Lt Col Capt Sgt Pres vs cf approx"
_ABBREVIATIONS = "Inc Corp Co Ltd Bros Jr Sr Ave Blvd Rd Dept Univ Calif Fla etc al Ph.D"
_BEFORE_NUMBERS = "No Nos Fig Eq Sec Ch Vol p pp Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec"
_NEVER_FINAL = {f"{title.lower()}." for title in _TITLES.split()} | {"e.g.", "i.e."}
_SENTENCE_OPENERS = (
    "The A An He She It They We I You This That These Those There Then But However What Who Why How When Where Which "
    "His Her Its Their Our My Your And Or So Yet If In On At As For To With After Before Now Here Is Are Was Were Did "
    "Does Some Many Most All Both Each Every No Not Nobody Nothing Everyone Everything People Please Also Still"
)
_BEFORE_LETTERS = (
    "vitamin plan grade type option appendix figure table section class group team point part model series letter "
    "exhibit hepatitis phase gate platform room block row column size level category version factor generation"
)
"""After these, a capital and a full stop are no initial."""
_APOSTROPHE = "['’´`‘′ʼ]"


def _any_of(words: str) -> str:
    return "|".join(map(re.escape, words.split()))


_LETTER = r"[^\W\d_]"
_WORD_PART = r"[\w\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0980-\u0df3\u0e31-\u0e3a\u0e47-\u0e4e]+"
_MODIFIERS = r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_NAMED_BY_LETTER = "".join(rf"(?<!\b(?i:{word})\s)" for word in _BEFORE_LETTERS.split())
_EMOTICON = (
    r"(?:>?[:;=]'?-?(?:\)+|\(+)|(?:(?<!\S)[:;=]-?|[:;]-)[DPpOoSs3/\\|*\]\[]|(?<!\S)(?:</?3+|\^_*\^|[-oO>;]_+[-oO<;]))"
    r"(?![\w/\\])"
)
_TOKEN = re.compile(
    rf"""
      (?i:https?://|ftp://|www\.) (?:[^\s<>"“”()\[\]]|\(\w{{1,80}}\))* (?:[\w/=\#]|\(\w{{1,80}}\))  # web address
    | \w[\w.+-]{{0,63}}@\w[\w-]*(?:\.[\w-]+)+                        # e-mail address
    | -[LR][RSC]B-
    | (?:(?i:{_any_of(_TITLES)})(?<!gen)(?<!rep)(?<!rev)(?<!col)|{_any_of(_ABBREVIATIONS)})\.(?![\w.])
    | (?:{_any_of(_BEFORE_NUMBERS)})\.(?=\s*\d)
    | (?:{_LETTER}\.){{2,8}}(?:-\w+)*(?!\w)                          # U.S., e.g., U.S.-based
    | (?=[A-HJ-Z]\.\s+[A-Z]) {_NAMED_BY_LETTER} .\. (?!\s+(?:{_any_of(_SENTENCE_OPENERS)})(?![\w.]))  # an initial
    | {_EMOTICON}
    | [\U0001f1e6-\U0001f1ff]{{2}} | [\d\#*]\ufe0f?\u20e3              # a flag, a key cap
    | (?i:['’´](?:s|re|ve|ll|d|m|em|til|\d0s))(?![\w'’])              # a clitic that stands alone
    | [A-Z]{{1,2}}\$ | [A-Z](?:\+\+|\#)
    | (?:[@\#](?={_LETTER})|(?<![^\s(])[-−.](?=\d))?                 # @name, a sign, .5
      {_WORD_PART} (?: (?:[-‐‑'’/] | (?<={_LETTER}){_APOSTROPHE}(?={_LETTER})
        | (?<=[A-Z])&(?=[A-Z]) | (?<=\d)[.,:](?=\d) | \.(?=[a-z]{{2}})) {_WORD_PART} )*
    | \.{{2,}} | -{{2,}} | [?!]+ | `` | ''
    | \S {_MODIFIERS} (?:\u200d\S {_MODIFIERS})*                       # any other sign, or one emoji
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(rf"(?i)(?<=\w)(?:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|re|ve|ll|d|m))$")
_FUSED = {"cannot": 3, "gonna": 3, "wanna": 3, "gotta": 3, "dont": 2, "doesnt": 4, "didnt": 3, "isnt": 2}
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_STOP = re.compile(r"\.|[?!]+")
_CLOSERS = frozenset([")", "]", "}", "”", "’", "»", "''"])
_PLAIN_TOKENS = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"', "`": "'",
    "--": "—", "---": "—", "…": "...",
}  # fmt: skip
_PLAIN_CHARACTERS = str.maketrans("“”„«»‘’´`′ʼ‐‑−", '"' * 5 + "'" * 6 + "-" * 3)


def tokenize(text: str) -> list[str]:
    """The tokens of a text, however many sentences it holds."""
    return [token for sentence in split_sentences(text) for token in sentence]


def split_sentences(text: str) -> list[list[str]]:
    """The tokens of each sentence. An empty line ends a sentence too."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return [sentence for part in re.split(r"\n\s*\n", text) for sentence in _sentences(_CONTROL.sub(" ", part))]


def plain_form(token: str) -> str:
    """One spelling for the treebank's and the typist's quotes, brackets and dashes."""
    if token in _PLAIN_TOKENS:
        return _PLAIN_TOKENS[token]
    if token.isalnum():
        return token
    token = token.replace("-LRB-", "(").replace("-RRB-", ")").replace("\\/", "/").replace("\\*", "*")
    return token.translate(_PLAIN_CHARACTERS)


def was_split(before: str, token: str) -> bool:
    """Whether two tokens are one word as it is written, as do and n't, or gon and na."""
    return plain_form(token).lower() == "n't" or _FUSED.get((before + token).lower()) == len(before)


def _closes(token: str) -> bool:
    return token in _CLOSERS or bool(re.fullmatch(_EMOTICON, token))


def _sentences(paragraph: str) -> list[list[str]]:
    sentences: list[list[str]] = []
    ended = True
    previous_end = -1
    for match in _TOKEN.finditer(paragraph):
        token, attached = match.group(), match.start() == previous_end
        previous_end = match.end()
        if sentences and ended and (_closes(token) or (attached and token in "\"'")):
            sentences[-1].append(token)
            continue
        if not sentences or _opens_sentence(token, sentences[-1], ended):
            sentences.append([])
        sentences[-1].extend(_without_clitics(token))
        ended = bool(_STOP.fullmatch(token))
    return sentences


def _opens_sentence(token: str, before: Sequence[str], ended: bool) -> bool:
    last = before[-1]
    if not ended:
        abbreviated = last.endswith(".") and len(last) > 2 and last.lower() not in _NEVER_FINAL
        return abbreviated and token in _SENTENCE_OPENERS.split()
    if len(before) == 2 and before[0].isdigit():  # "1." numbers a list
        return False
    if token[0].islower():  # "Why?" she asked.
        return last == "." or (bool(_STOP.fullmatch(last)) and before[0][0].islower())
    return token not in (",", ";", ":") and not _STOP.fullmatch(token)


def _without_clitics(token: str) -> list[str]:
    if cut := _FUSED.get(token.lower()):
        return [token[:cut], token[cut:]]
    clitics: list[str] = []
    while len(clitics) < 3 and (match := _CLITIC.search(token)):
        clitics.insert(0, match.group())
        token = token[: match.start()]
    return [token, *clitics]


def is_punctuation(token: str) -> bool:
    return all(unicodedata.category(character).startswith("P") or character == "`" for character in plain_form(token))

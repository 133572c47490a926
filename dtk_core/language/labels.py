"""The labels of textbooks and of X-bar syntax, read as the Penn Treebank labels that do the same work."""

import re
from functools import lru_cache

_FUNCTIONAL = ("AGR", "AGRS", "AGRO", "ASP", "AUX", "MOD", "NEG", "PASS", "PERF", "PROG", "VOICE")
_KIN = {
    "VB": "V VERB VT VI TV IV DTV COP", "MD": "AUX AUXILIARY MODAL T TENSE I INFL AGR ASP PASS PERF PROG VOICE",
    "NN": "N NOUN CN", "NNP": "NAME PN PROPN PROPER PROPERNOUN", "PRP": "PRO PRON PRONOUN",
    "DT": "D DET DETERMINER ART ARTICLE DEM Q QUANT", "POS": "POSS", "CD": "NUM NUMERAL", "WP": "REL RELPRO",
    "JJ": "A ADJ ADJECTIVE", "RB": "ADV ADVERB NEG DEG", "CC": "CONJ CCONJ CONJUNCTION", ".": "PUNCT PUNC",
    "IN": "P PREP PREPOSITION ADP C COMP COMPLEMENTIZER SCONJ",
    "NP": "DP NUMP POSSP", "NML": "NOM NOMINAL N' D' NUM' POSS'", "PP": "P'",
    "ADJP": "AP A' ADJ' DEGP DEG'", "ADVP": "ADV'", "S": "TP IP INFLP", "SBAR": "CP C' S' RC RELCLAUSE",
    "VP": "V' T' I' INFL' " + " ".join(f"{head}P {head}'" for head in _FUNCTIONAL),
}  # fmt: skip
_PENN_KIN = {label: penn for penn, labels in _KIN.items() for label in labels.split()}
_PRIME = re.compile(r"[’′ʹ´`\u0304\u0305¯]|[-_]?BAR$")
_INDEX = re.compile(r"(?<=[A-Z'])(?:_(?!BAR)\{?\w+\}?|[0-9₀-₉ᵢⱼₖ°º⁰]+|\[.*\])$")
_TRACE = re.compile(r"t(?:_?[ijk]|_?[0-9]|_\{?\w+\}?|[₀-₉ᵢⱼₖ])?|[∅øØεe]|PRO|pro|__+|[<⟨].+[>⟩]")


@lru_cache(maxsize=4096)
def penn_label(label: str) -> str:
    """In capitals, without function tags or indexes: `np-sbj-1` and `DP` are an `NP`, and `T′` is a `VP`."""
    return _PENN_KIN.get(_spelling(label), _spelling(label))


def is_textbook_label(label: str) -> bool:
    return _spelling(label) in _PENN_KIN


def is_trace(word: str, label: str) -> bool:
    """Whether a word under this label marks a silent place, as `t` and `∅` do in X-bar trees."""
    return (is_textbook_label(label) or penn_label(label) == "NP") and bool(_TRACE.fullmatch(word))


@lru_cache(maxsize=4096)
def _spelling(label: str) -> str:
    """One spelling for T', T′, T-bar and Tbar, and for DP, D″, DP_i and DP-SBJ."""
    text = label.upper()
    if not text[:1].isalpha():
        return re.split(r"[-=]", text)[0] or text
    text = re.split(r"[-=](?!BAR)", _INDEX.sub("", text))[0]
    return text if text == "SBAR" else re.sub(r"''|[″\"]", "P", _PRIME.sub("'", text))

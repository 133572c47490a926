"""LaTeX's spelling of words and labels, as plain text."""

import re
import unicodedata

GROUP = r"\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\}){0,2000}+\}){0,2000}+\}"

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
MATH_SIGNS = dict(zip(_GREEK.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", strict=True)) | {
    "emptyset": "∅", "neq": "≠", "leq": "≤", "geq": "≥", "approx": "≈", "rightarrow": "→", "leftarrow": "←",
    "bullet": "•", "triangleright": "▸", "odot": "⊙", "langle": "⟨", "rangle": "⟩", "forall": "∀", "exists": "∃",
    "infty": "∞", "pm": "±", "times": "×",
}  # fmt: skip
_CHARACTERS = MATH_SIGNS | {
    "textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textless": "<", "textgreater": ">",
    "textbar": "|", "textquotedbl": '"', "textasciigrave": "`", "textquotesingle": "'", "ldots": "...", "dots": "...",
    "prime": "'", "1": "'", "2": "''", "0": "0", "varnothing": "∅", "varepsilon": "ε", "to": "→", "pounds": "£",
    "euro": "€", "ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å", "o": "ø", "O": "Ø",
    "l": "ł", "L": "Ł", "i": "ı", "j": "ȷ", "textsubscript": "_", "textsuperscript": "^",
    **dict.fromkeys(["\\", " ", ",", ";", "quad", "qquad", "newline"], " "), **dict.fromkeys("-/!@", ""),
}  # fmt: skip
_ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306", ".": "\u0307",
    '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323", "c": "\u0327", "k": "\u0328",
    "b": "\u0331",
}  # fmt: skip
_LETTER = r"\\[ij](?![A-Za-z])(?:\{\})?|[^\W\d_]"
_ACCENTED = re.compile(rf"""\\([`'^~=."]|[urHvdckb](?![A-Za-z])) ?(?:\{{({_LETTER})\}}|({_LETTER}))""")
JOINS_NEXT_LETTER = r"\\(?:[urHvdckb]|ss|ae|oe|aa|[oOlLi]) (?=[^\W\d_])"
"""TeX swallows the space in Fran\\c cois and Stra\\ss e."""

_SWITCHES = (
    "bf it sc tt rm sf em sl bfseries itshape scshape tiny scriptsize footnotesize small normalsize large Large "
    "centering strut hfill noindent qbalance qframesubtree qtreecentertrue qtreecenterfalse"
)
_LAYOUT = re.compile(
    rf"\\(?:qsetw|faketreewidth|[hv]space\*?|[hv]?phantom|label|color|textcolor|colorbox|raisebox|tikzmark|index)"
    rf"\s*+{GROUP}|\\(?:{'|'.join(_SWITCHES.split())})(?![A-Za-z]) ?|\\rnode{GROUP}"
    r"|\\node\s*+(?:\[[^\]]*+\]\s*+|\([^)]*+\)\s*+)*+"
)
_OUTSIDE_PDFLATEX = re.compile(r"\\anychar\{(.)\}\{[0-9A-F]+\}")
_MARKUP = re.compile(r"\\([A-Za-z]++|.)(?:(\{)|(?<=[A-Za-z]) (?=[^\W\d_]))?|\^\{?(?=\\prime)|[{}$~]")


def plain_text(latex: str) -> str:
    """A command that takes an argument gives that argument. One that is unknown, and takes none, stays as it is."""
    if "\\" in latex:
        latex = _LAYOUT.sub("", latex.removesuffix(";") if latex.startswith("\\node") else latex)
        latex = _ACCENTED.sub(_accented, _OUTSIDE_PDFLATEX.sub(r"\1", latex))
    return unicodedata.normalize("NFC", _MARKUP.sub(_character, latex))


def _accented(accent: re.Match[str]) -> str:
    return (accent[2] or accent[3]).lstrip("\\")[0] + _ACCENTS[accent[1]]


def _character(markup: re.Match[str]) -> str:
    name = markup[1]
    if name is None:
        return " " if markup[0] == "~" else ""
    if name in _CHARACTERS:
        return _CHARACTERS[name]
    return name if not name.isalpha() else "" if markup[2] else markup[0]

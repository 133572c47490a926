"""A tree copied out of JSON or a Python session, with its line ends written out: (ROOT\\n  (S …))."""

import re

_EVIDENCE = re.compile(
    r"(?:[)\]]|[(\[][^\s\\()\[\]]{0,100}+) ?(?:\\r)?\\n(?:[ \t]|\\[nrt])*+[(\[]"
    r"""|\)\)(?:\\r)?\\n(?:\\n)*+['"]?$|"\(\S{0,100}+ \(.{0,20000}?(?:\\u[0-9a-f]{4}| \\"\))"""
)
_ESCAPE = re.compile(r"""\\(?:(?P<space>[nrt])|(?P<itself>["'\\/])|u[0-9a-fA-F]{4}(?:\\ud[c-f][0-9a-f]{2})?)""")


def unescaped(text: str) -> str:
    """Only lines that show such an escape between brackets are changed, since a backslash may be a word."""
    if not re.search(r'\\[nu"]', text):
        return text
    lines = text.split("\n")
    return "\n".join(_ESCAPE.sub(_meant, line) if "\\" in line and _EVIDENCE.search(line) else line for line in lines)


def _meant(escape: re.Match[str]) -> str:
    if escape["space"]:
        return "  "  # As wide as the escape, so that an error's column holds.
    return escape["itself"] or bytes.fromhex(escape[0].replace("\\u", "")).decode("utf-16-be", "replace")

"""Users' text as Markdown that shows that text."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes emoji, icons, arrows and links out of these even when they are escaped.
_REWRITTEN = re.compile(r":(?=[\w+/-]+:|//)|(?<=\w)@(?=\w)|www(?=\.)|<(?=[-=])|-(?=[->])|[>~](?==)", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def literal(text: object) -> str:
    """For wherever Streamlit reads Markdown: labels, captions, alerts, help and table cells."""
    one_line = " ".join(str(text).split())
    return _PUNCTUATION.sub(r"\\\g<0>", _REWRITTEN.sub(rf"\g<0>{_WORD_JOINER}", one_line))

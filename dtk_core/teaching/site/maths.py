"""TeX between dollars as MathML, which browsers draw with no script and no font from anywhere."""

import re
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

# In "$5 or $6", a space stands before the second dollar and a digit after it.
_MATHS = re.compile(r"\$\$([^$]{1,2000})\$\$|\$(?!\s)((?:[^$\\]|\\.){1,2000}+)(?<!\s)\$(?!\d)")
_ATTRIBUTES = re.compile(
    r"display(style)?|math(variant|size)|stretchy|fence|form|accent|width|[lr]space|linethickness|column\w+|(min|max)size"
)


def with_maths(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("escape", "maths", _find)
    markdown.add_render_rule("maths", _render)


def _find(state: StateInline, silent: bool) -> bool:
    found = _MATHS.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("maths", "math", 0)
        token.content, token.info = found[1] or found[2], "block" if found[1] else "inline"
    state.pos = found.end() if found else state.pos
    return bool(found)


def _render(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    from latex2mathml.converter import convert_to_element

    try:
        return _markup(convert_to_element(tokens[index].content, display=tokens[index].info))
    except Exception:  # The converter's errors have no base class of their own.
        return f"<code>{escape(tokens[index].content)}</code>"


def _markup(element: Element) -> str:
    """The converter passes links, styles and the text of \\text through, so it does not get to write the markup."""
    tag = element.tag if re.fullmatch("m[a-z]+", element.tag) else "mrow"
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items() if _ATTRIBUTES.fullmatch(name))
    return f"<{tag}{attributes}>{escape(unescape(element.text or ''))}{''.join(map(_markup, element))}</{tag}>"

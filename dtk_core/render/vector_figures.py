"""Vectors drawn as rows of cells, blue where positive and orange where negative."""

from collections.abc import Sequence

import numpy as np

from dtk_core.encoding.inspection import NodeStep
from dtk_core.encoding.space import Vectors
from dtk_core.encoding.toy_convolution import Worked
from dtk_core.render.palette import colour, tint
from dtk_core.render.svg import Figure, xml_text
from dtk_core.trees.tree import Tree

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_CHILDREN_SHOWN = 4
_STRIP_WIDTH = 560
_CELL_WIDTH, _CELL_HEIGHT = 50, 30


def signed(value: float, digits: int = 2) -> str:
    """A number with a proper minus sign, and never “−0.00”."""
    plain = abs(value) < 1e6
    return (f"{round(float(value), digits) + 0.0:,.{digits}f}" if plain else f"{value:.2e}").replace("-", "−")


def node_figure(step: NodeStep) -> Figure:
    """The vectors that go into one node's SN, that SN, and the tree's vector so far."""
    label, children = _brief(step.node.label), step.node.children
    names = [f"x{number + 1}".translate(_SUBSCRIPTS) for number in range(len(children))]
    rows = [(f"head({label})", "the label's own random vector", step.head)]
    for name, child, vector in list(zip(names, children, step.children, strict=True))[:_CHILDREN_SHOWN]:
        if isinstance(child, Tree):
            below = _brief(child.label)
            rows.append((f"{name} = √λ · ({below} + SN({below}))", "a child: cut off there, or carried on", vector))
        else:
            rows.append((f"{name} = √λ · {_brief(child)}", "a word's own random vector", vector))
    chain = names[0]
    for name in names[1:_CHILDREN_SHOWN]:
        chain = f"({chain} ⊙ {name})"
    if len(names) > _CHILDREN_SHOWN:
        chain = f"({chain} … ⊙ {names[-1]})"
    rows.append((f"SN({label}) = head({label}) ⊙ {chain}", "all that starts here", step.vector))
    rows.append(("t = the sum of every SN so far", "the tree's vector", step.total))

    parts, top = [], 0
    for number, (formula, meaning, vector) in enumerate(rows):
        is_outcome = number >= len(rows) - 2
        top += 12 if is_outcome else 0
        parts.append(_text(4, top + 16, formula, "start", bold=is_outcome))
        parts.append(_text(_STRIP_WIDTH + 4, top + 16, meaning, "end", muted=True))
        width, full = _STRIP_WIDTH / len(vector), float(np.abs(vector).max()) or 1.0
        parts += [_cell(4 + place * width, top + 22, width, 22, value / full) for place, value in enumerate(vector)]
        top += 48
    return Figure.of("".join(parts), _STRIP_WIDTH + 8, top, f"How the vector of {label} is made")


def convolution_figure(worked: Worked, left_label: str, right_label: str, place: int) -> Figure:
    """Both shuffles, the table of products, and the result. The products that add up to `place` are outlined."""
    size, width, height = len(worked.left), _CELL_WIDTH, _CELL_HEIGHT
    left, top = 3 * width + 34, 3 * height + 44
    a, b = _brief(left_label), _brief(right_label)
    parts = [_text(left - 10, 24, b, "end", bold=True), _text(left - 10, top - 20, "shuffled", "end", muted=True)]
    parts += [_text(4 + width / 2, top - 8, a, bold=True)]
    for index, (from_left, from_right) in enumerate(zip(worked.left_order, worked.right_order, strict=True)):
        x, y = left + index * width, top + index * height
        parts += [
            _line(left + (from_right + 0.5) * width, 4 + height, x + width / 2, top - height - 10),
            _line(4 + width, top + (from_left + 0.5) * height, left - width - 10, y + height / 2),
            _number(x, 4, worked.right[index]),
            _number(x, top - height - 10, worked.right[from_right]),
            _number(4, y, worked.left[index]),
            _number(left - width - 10, y, worked.left[from_left]),
        ]
        for column, product in enumerate(worked.products[index]):
            summed = (index + column) % size == place
            parts.append(_number(left + column * width, y, product, outlined=summed, pale=not summed))
    bottom = top + size * height + 22
    parts.append(_text(left - 10, bottom + 20, f"{a} ⊙ {b}", "end", bold=True))
    for index, value in enumerate(worked.result):
        cell = _number(left + index * width, bottom, value, outlined=index == place)
        parts.append(f'<g data-index="{index}">{cell}</g>')
    title = f"{a} combined with {b}, number by number"
    return Figure.of("".join(parts), left + size * width + 4, bottom + height + 4, title)


def rows_figure(rows: Sequence[tuple[str, Vectors]], title: str) -> Figure:
    """Short vectors one over the other, with every number written out."""
    left, pitch = 130, _CELL_HEIGHT + 6
    parts = []
    for row, (name, vector) in enumerate(rows):
        parts.append(_text(left - 10, row * pitch + 22, _brief(name, 15), "end", bold=True))
        parts += [_number(left + place * _CELL_WIDTH, row * pitch + 2, value) for place, value in enumerate(vector)]
    return Figure.of("".join(parts), left + len(rows[0][1]) * _CELL_WIDTH + 4, len(rows) * pitch, title)


def _brief(text: str, most: int = 8) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _text(x: float, y: float, text: str, anchor: str = "middle", bold: bool = False, muted: bool = False) -> str:
    paint = f'class="muted" fill="{colour("muted")}" font-size="13"' if muted else 'font-size="14"'
    weight = ' font-weight="600"' if bold else ""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {paint}{weight}>{xml_text(text)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path class="edge grey" stroke="{colour("grey")}" d="M{x1} {y1}L{x2} {y2}"/>'


def _cell(x: float, y: float, width: float, height: float, strength: float, outlined: bool = False) -> str:
    tone, share = "blue" if strength > 0 else "orange", 0.06 + 0.94 * min(abs(float(strength)), 1)
    place = f'x="{x + 1:.1f}" y="{y + 1:.1f}" width="{width - 2:.1f}" height="{height - 2:.1f}" rx="3"'
    cell = f'<rect class="shade {tone}" style="--share:{share:.0%}" fill="{tint(tone, share)}" {place}/>'
    return cell + (f'<rect class="outline" fill="none" stroke="{colour("ink")}" {place}/>' if outlined else "")


def _number(x: float, y: float, value: float, outlined: bool = False, pale: bool = False) -> str:
    cell = _cell(x, y, _CELL_WIDTH, _CELL_HEIGHT, float(np.clip(value, -0.7, 0.7)) * (0.1 if pale else 0.55), outlined)
    return cell + _text(x + _CELL_WIDTH / 2, y + 20, signed(value), bold=outlined, muted=pale)

"""Cuts an ONNX model short at named inner values. The `onnx` package could do it, but weighs more than the model."""

from collections.abc import Iterator, Sequence

# Field numbers in ONNX's protobuf schema.
_MODEL_DESCRIPTION, _MODEL_GRAPH = 6, 7
_GRAPH_NODE, _GRAPH_OUTPUT = 1, 12
_NODE_INPUT, _NODE_OUTPUT = 1, 2
_VALUE_NAME = 1
_VARINT, _SIZED = 0, 2


def cut_at(model: bytes, outputs: Sequence[str]) -> bytes:
    """The model with these outputs in place of its own, and only the nodes that they need."""
    return b"".join(
        _field(number, _cut_graph(content, outputs)) if number == _MODEL_GRAPH else whole
        for number, content, whole in _fields(memoryview(model))
    )


def description_of(model: bytes) -> str:
    """The runtime for browsers does not hand it out."""
    return b"".join(_values(memoryview(model), _MODEL_DESCRIPTION)).decode()


def _cut_graph(graph: memoryview, outputs: Sequence[str]) -> bytes:
    needed = {name.encode() for name in outputs}
    kept: list[memoryview] = []
    # Nodes stand in the order in which they run, so one pass backwards finds all that are needed.
    for number, content, whole in reversed(list(_fields(graph))):
        if number == _GRAPH_NODE:
            if needed.isdisjoint(_values(content, _NODE_OUTPUT)):
                continue
            needed.update(_values(content, _NODE_INPUT))
        if number != _GRAPH_OUTPUT:
            kept.append(whole)
    return b"".join([*reversed(kept), *(_field(_GRAPH_OUTPUT, _field(_VALUE_NAME, name.encode())) for name in outputs)])


def _values(message: memoryview, wanted: int) -> list[bytes]:
    return [bytes(content) for number, content, _ in _fields(message) if number == wanted]


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview, memoryview]]:
    """Each field's number, its content and all its bytes. These messages hold only whole numbers and sized fields."""
    start = 0
    while start < len(message):
        key, position = _read_varint(message, start)
        value, position = _read_varint(message, position)
        end = position + {_VARINT: 0, _SIZED: value}[key & 7]
        yield key >> 3, message[position:end], message[start:end]
        start = end


def _read_varint(data: memoryview, start: int) -> tuple[int, int]:
    end = start
    while data[end] & 0x80:
        end += 1
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(data[start : end + 1])), end + 1


def _field(number: int, content: bytes) -> bytes:
    head = [number << 3 | _SIZED]
    size = len(content)
    while size > 0x7F:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*head, size]) + content

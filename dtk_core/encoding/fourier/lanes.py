"""A numba type that holds four complex64 numbers in one SIMD register.

LLVM does not vectorise an FFT's butterflies unasked. It lowers these explicit vectors to whatever the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model

WIDTH = 4
_REGISTER = ir.VectorType(ir.FloatType(), 2 * WIDTH)
intrinsic: Callable[[Any], Any] = extending.intrinsic


class Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = Lanes()
register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _REGISTER))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any = _REGISTER) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), kind.as_pointer())


def _shuffle(builder: Any, a: Any, b: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order))


def _pick(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    return _shuffle(builder, a, b, [2 * lane + part for lane in lanes for part in (0, 1)])


def _conjugate(builder: Any, a: Any) -> Any:
    return _shuffle(builder, a, builder.fneg(a), [0, 9, 2, 11, 4, 13, 6, 15])


def _times_i(builder: Any, a: Any) -> Any:
    return _shuffle(builder, a, builder.fneg(a), [9, 0, 11, 2, 13, 4, 15, 6])


def _multiply(builder: Any, a: Any, b: Any) -> Any:
    straight = builder.fmul(_shuffle(builder, a, a, [0, 0, 2, 2, 4, 4, 6, 6]), b)
    swapped = _shuffle(builder, b, b, [1, 0, 3, 2, 5, 4, 7, 6])
    crossed = builder.fmul(_shuffle(builder, a, a, [1, 1, 3, 3, 5, 5, 7, 7]), swapped)
    difference, total = builder.fsub(straight, crossed), builder.fadd(straight, crossed)
    return _shuffle(builder, difference, total, [0, 9, 2, 11, 4, 13, 6, 15])


def _unary(emit: Callable[[Any, Any], Any]) -> Any:
    return intrinsic(lambda typing, a: (_LANES(a), lambda _, builder, __, values: emit(builder, *values)))


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Any:
    return intrinsic(lambda typing, a, b: (_LANES(a, b), lambda _, builder, __, values: emit(builder, *values)))


def _define_operator(symbol: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    apply = _binary(emit)
    overload(symbol)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _LANES else None)


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """array[index : index + 4]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _LANES(array, types.intp), emit


@intrinsic
def repeat(typing: Any, array: Any, index: Any) -> Any:
    """array[index], four times."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        number = builder.load(_address(context, builder, signature, values, ir.VectorType(ir.FloatType(), 2)), align=4)
        return _pick(builder, number, number, [0] * WIDTH)

    return _LANES(array, types.intp), emit


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """array[index : index + 4] = lanes."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(array, types.intp, lanes), emit


conjugate = _unary(_conjugate)
times_i = _unary(_times_i)
reverse = _unary(lambda builder, a: _pick(builder, a, a, [3, 2, 1, 0]))
zip_low = _binary(lambda builder, a, b: _pick(builder, a, b, [0, 4, 1, 5]))
zip_high = _binary(lambda builder, a, b: _pick(builder, a, b, [2, 6, 3, 7]))
_define_operator(operator.add, lambda builder, a, b: builder.fadd(a, b))
_define_operator(operator.sub, lambda builder, a, b: builder.fsub(a, b))
_define_operator(operator.mul, _multiply)

"""One number from each of 16 runs, as a single value that stays in the processor's registers.

A plain loop over the runs is vectorised too, but starting one for every few weights costs several times their
arithmetic. Each lane is rounded just as a float32 is, so results do not depend on the processor's vector width.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.cgutils import get_item_pointer
from numba.extending import models, register_model

intrinsic: Any = extending.intrinsic  # its own annotation takes the first parameter for one that callers pass

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):
    pass


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, _VECTOR)


_LANES = _Lanes("lanes")


def _address(context: Any, builder: Any, kind: Any, array: Any, indices: list[Any]) -> Any:
    item = get_item_pointer(
        context, builder, kind, context.make_array(kind)(context, builder, array), indices
    )
    return builder.bitcast(item, _VECTOR.as_pointer())


def _contiguous(dimensions: int) -> Any:
    return types.Array(types.float32, dimensions, "C")


@intrinsic
def load(_: Any, v: Any, row: Any, run: Any) -> Any:
    """v[row, run : run + LANES]"""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        address = _address(context, builder, signature.args[0], given[0], list(given[1:]))
        return builder.load(address, align=4, typ=_VECTOR)

    return _LANES(_contiguous(2), types.intp, types.intp), emit


@intrinsic
def store(_: Any, h: Any, run: Any, lanes: Any) -> Any:
    """h[run : run + LANES] = lanes"""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> None:
        builder.store(given[2], _address(context, builder, signature.args[0], given[0], [given[1]]), align=4)

    return types.none(_contiguous(1), types.intp, _LANES), emit


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), given[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _LANES(types.float32), emit


@intrinsic
def plus(_: Any, first: Any, second: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda context, builder, signature, given: builder.fadd(*given)


@intrinsic
def times(_: Any, first: Any, second: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda context, builder, signature, given: builder.fmul(*given)

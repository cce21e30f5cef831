"""The answer to a shape-only case, from what a runtime's inference reports."""

from collections.abc import Sequence

from ..case import Tensor
from ..protocol import Unsupported


def inferred(dtype: str, sizes: Sequence[object] | None) -> Tensor:
    known = tuple(size for size in sizes or () if isinstance(size, int))
    if not sizes or len(known) < len(sizes):
        raise Unsupported("shape inference leaves a size unknown")
    return Tensor(dtype, known)

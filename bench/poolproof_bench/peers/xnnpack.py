"""XNNPACK as Debian 12 has it, through its operator interface."""

import ctypes
import math
from collections.abc import Iterator
from ctypes import c_float, c_size_t, c_uint8, c_void_p
from functools import cache, partial
from typing import Any

from ..problem import BenchError, Contender, Problem
from ..workloads import Op

pthreadpool = ctypes.CDLL("libpthreadpool.so.0")
pthreadpool.pthreadpool_create.restype = c_void_p
xnn = ctypes.PyDLL("libXNNPACK.so.0")
VERSIONS = {"XNNPACK": "2022-02"}  # it cannot be asked; later ones have another interface


def call(function: str, *arguments: Any) -> None:
    if status := getattr(xnn, f"xnn_{function}")(*arguments):
        raise BenchError(f"xnn_{function} failed with status {status}")


@cache
def pool_of(threads: int) -> c_void_p:
    call("initialize", None)
    return c_void_p(pthreadpool.pthreadpool_create(c_size_t(threads)) if threads > 1 else None)


def operator_of(problem: Problem) -> tuple[str, list[Any], list[int]] | None:
    """Its name, its attributes before the output's range, and the input's sizes."""
    w = problem.workload
    batch, channels, *plane = problem.channels_first(problem.x).shape
    strides = [c_size_t(channels)] * 3
    if w.op == Op.GLOBAL_AVERAGE:
        order, attributes = ("nwc", strides) if problem.channels_last else ("ncw", strides[:1])
        return f"global_average_pooling_{order}_f32", attributes, [batch, math.prod(plane)]
    if not problem.channels_last or len(plane) != 2:
        return None
    window = [w.pad] * 4 + [w.kernel] * 2 + [w.stride] * 2
    if w.op == Op.AVERAGE:
        return "average_pooling2d_nhwc_f32", [*window, *strides], [batch, *plane]
    if w.op in (Op.MAX, Op.MAX_U8):
        dtype = "f32" if w.op == Op.MAX else "u8"
        return f"max_pooling2d_nhwc_{dtype}", [*window, 1, 1, *strides], [batch, *plane]
    return None


def contenders(problem: Problem) -> Iterator[Contender]:
    found = operator_of(problem)
    if not found:
        return
    name, attributes, sizes = found
    pool, operator = pool_of(problem.threads), c_void_p()
    is_byte = problem.op == Op.MAX_U8
    limits = (c_uint8(0), c_uint8(255)) if is_byte else (c_float(-math.inf), c_float(math.inf))
    call(f"create_{name}", *attributes, *limits, 0, ctypes.byref(operator))
    problem.lifetime.callback(xnn.xnn_delete_operator, operator)
    buffers = (c_void_p(problem.x.ctypes.data), c_void_p(problem.y.ctypes.data))
    call(f"setup_{name}", operator, *map(c_size_t, sizes), *buffers, pool)
    yield Contender("XNNPACK", name, partial(xnn.xnn_run_operator, operator, pool))

"""One workload in one layout: the buffers that every contender shares."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .workloads import BLOCK, BOXES, FEATURE_STRIDE, POOLED, ROI_OPS, Op, Workload

Array = NDArray[Any]
LINE = 64
DISTINCT_VALUES = 1_000_003  # too many for a branch predictor to learn, and no plane's multiple


class BenchError(Exception):
    """The run cannot go on; the message says why."""


@dataclass
class Contender:
    name: str
    configuration: str
    call: Callable[[], Any]
    # From what the call returned to its outputs, if it does not write the problem's.
    fetch: Callable[[Any], Sequence[Array]] | None = None
    # OpenVINO rounds a box by rules of its own.
    openvino_bins: bool = False


def aligned_bytes(count: int) -> Array:
    """With a spare line after them, since XNNPACK reads past its input."""
    raw = np.zeros(count + 2 * LINE, np.uint8)
    start = -raw.ctypes.data % LINE
    return raw[start : start + count]


def side_by_side(*tensors: tuple[tuple[int, ...], type]) -> tuple[Array, list[Array]]:
    """Tensors in one run of bytes, which the floor can stream."""
    sizes = [math.prod(shape) * np.dtype(dtype).itemsize for shape, dtype in tensors]
    starts = np.cumsum([0, *(size + -size % LINE for size in sizes)])
    whole = aligned_bytes(starts[-1])
    return whole, [
        whole[start : start + size].view(dtype).reshape(shape)
        for start, size, (shape, dtype) in zip(starts, sizes, tensors, strict=False)
    ]


@cache
def random_values(is_byte: bool) -> Array:
    generator = np.random.default_rng(1)
    if is_byte:
        return generator.integers(0, 256, DISTINCT_VALUES, np.uint8)
    return generator.standard_normal(DISTINCT_VALUES, np.float32)


def drawn_boxes(workload: Workload) -> Array:
    """Sides of 32 to 512 pixels, log-uniform, anywhere in the image; dealt out to the batch."""
    state = 1

    def uniform() -> float:
        nonlocal state
        state = (1664525 * state + 1013904223) % 2**32
        return state / 2**32

    height, width = (FEATURE_STRIDE * size for size in workload.plane)
    boxes = []
    for number in range(BOXES):
        w, h = int(32 * 16 ** uniform()), int(32 * 16 ** uniform())
        x, y = int(uniform() * (width - w)), int(uniform() * (height - h))
        boxes.append([number * workload.batch // BOXES, x, y, x + w, y + h])
    return np.array(boxes, np.float32)


class Problem:
    """Arrays have the shape in which they are stored. That of nchw16c is [N * blocks, ..., 16]:
    a channels-last batch, so a peer without blocked kernels can run it as such."""

    def __init__(self, workload: Workload, layout: str, threads: int):
        self.workload, self.layout, self.threads = workload, layout, threads
        self.op = op = workload.op
        self.lifetime = ExitStack()
        image = (workload.batch, workload.channels, *workload.plane)
        pooled = (workload.batch, workload.channels, *workload.windows)
        if op in ROI_OPS:
            groups = POOLED**2 if op == Op.PS_ROI_AVERAGE else 1
            pooled = (BOXES, workload.channels // groups, POOLED, POOLED)
        if op == Op.COL2IM:
            pooled = (workload.batch, workload.channels * workload.kernel**2, math.prod(pooled[2:]))
        self.x_shape, self.y_shape = (
            (pooled, image) if op in (Op.MAX_BACKWARD, Op.COL2IM) else (image, pooled)
        )

        dtype = np.uint8 if op == Op.MAX_U8 else np.float32
        x, y = (self.stored(self.x_shape), dtype), (self.stored(self.y_shape), dtype)
        indices = (self.stored(pooled), np.int64)
        self.read, inputs = side_by_side(*([x, indices] if op == Op.MAX_BACKWARD else [x]))
        self.written, self.outputs = side_by_side(*([y, indices] if op == Op.MAX_INDICES else [y]))
        self.x, self.y = inputs[0], self.outputs[0]
        self.fill(self.x)
        self.indices = self.outputs[1] if op == Op.MAX_INDICES else None
        self.boxes = drawn_boxes(workload) if op in ROI_OPS else None
        self.forward = None
        if op == Op.MAX_BACKWARD:
            self.indices = inputs[1]
            self.read = self.read[: self.x.nbytes + self.x.size]  # a byte can name a tap
            self.forward = side_by_side(y)[1][0]
            self.fill(self.forward)

    @property
    def channels_last(self) -> bool:
        return self.layout != "nchw"

    def stored(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        batch, channels, *plane = shape
        if self.layout == "nchw16c":
            return (batch * math.ceil(channels / BLOCK), *plane, BLOCK)
        return (batch, *plane, channels) if self.channels_last else shape

    def channels_first(self, array: Array) -> Array:
        """A view of a stored array with its channels on axis 1."""
        return np.moveaxis(array, -1, 1) if self.channels_last else array

    def as_stored(self, array: Array) -> Array:
        return np.moveaxis(array, 1, -1) if self.channels_last else array

    def fill(self, array: Array) -> None:
        values, flat = random_values(array.dtype == np.uint8), array.reshape(-1)
        for start in range(0, flat.size, values.size):
            flat[start : start + values.size] = values[: flat.size - start]
        used = self.workload.channels % BLOCK
        if self.layout == "nchw16c" and used:
            array.reshape(self.workload.batch, -1, *array.shape[1:])[:, -1, ..., used:] = 0

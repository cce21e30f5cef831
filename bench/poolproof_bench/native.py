"""Our kernels and the streaming floor, from the C in bench/."""

import ctypes
from collections.abc import Iterator
from functools import partial

from .problem import Array, BenchError, Contender, Problem
from .workloads import BOXES, FEATURE_STRIDE, LAYOUTS, POOLED, SAMPLING_RATIO

MESSAGE_SIZE = 256
NUMBERS = ("op", "layout", "batch", "channels", "axes", "kernel", "stride", "pad", "box_count")
SETTINGS = ("pooled", "sampling_ratio", "feature_stride", "openvino_bins", "threads", "exact")


class Request(ctypes.Structure):
    """As `request` in bench/ours.c."""

    _fields_ = (
        *((name, ctypes.c_int64) for name in (*NUMBERS, *SETTINGS)),
        ("plane", ctypes.c_int64 * 3),
        ("path", ctypes.c_char_p),
        *((name, ctypes.c_void_p) for name in ("x", "y", "indices", "boxes", "forward")),
    )


class Stream(ctypes.Structure):
    """As `stream` in bench/floor.c."""

    _fields_ = (
        ("read", ctypes.c_void_p),
        ("written", ctypes.c_void_p),
        *((name, ctypes.c_int64) for name in ("read_bytes", "written_bytes", "threads")),
        *((name, ctypes.c_int64) for name in ("streams", "bypass_cache")),
    )


def address(array: Array | None) -> int | None:
    return None if array is None else array.ctypes.data


class Native:
    def __init__(self, library: str, path: str | None, exact: bool):
        self.library = ctypes.PyDLL(library)
        self.library.bench_prepare.restype = ctypes.c_void_p
        self.path, self.exact = path, exact

    def ours(self, problem: Problem, openvino_bins: bool = False) -> Contender:
        """For a gradient, this also finds the indices, which the peers then share."""
        w = problem.workload
        request = Request(
            *(w.op, LAYOUTS.index(problem.layout), w.batch, w.channels, len(w.plane)),
            *(w.kernel, w.stride, w.pad, BOXES, POOLED, SAMPLING_RATIO, FEATURE_STRIDE),
            *(openvino_bins, problem.threads, self.exact),
            (ctypes.c_int64 * 3)(*w.plane),
            self.path.encode() if self.path else None,
            *map(address, (problem.x, problem.y, problem.indices, problem.boxes, problem.forward)),
        )
        message = ctypes.create_string_buffer(MESSAGE_SIZE)
        job = ctypes.c_void_p(
            self.library.bench_prepare(
                ctypes.byref(request), message, ctypes.c_size_t(MESSAGE_SIZE)
            )
        )
        if not job:
            raise BenchError(f"{w.name} in {problem.layout}: {message.value.decode()}")
        problem.lifetime.callback(self.library.bench_release, job)
        return Contender("ours", message.value.decode(), partial(self.library.bench_run, job))

    def floors(self, problem: Problem) -> Iterator[Contender]:
        read, written = problem.read, problem.written
        for streams in (1, 4):
            for bypass in (False, True):
                stream = Stream(
                    *(address(read), address(written), read.nbytes, written.nbytes),
                    *(problem.threads, streams, bypass),
                )
                yield Contender(
                    "floor",
                    f"{streams} streams, {'non-temporal' if bypass else 'ordinary'} stores",
                    partial(self.library.bench_stream, ctypes.byref(stream)),
                )

"""PyTorch and torchvision. Most calls allocate their outputs, from a heap that is never trimmed."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
import torchvision
from torch.nn import functional

from ..problem import Array, Contender, Problem
from ..workloads import FEATURE_STRIDE, POOLED, ROI_OPS, SAMPLING_RATIO, Op

VERSIONS = {"PyTorch": str(torch.__version__), "torchvision": torchvision.__version__}


def call_of(problem: Problem) -> Callable[[], Any]:
    def tensor(array: Array | None) -> Any:
        assert array is not None
        return torch.from_numpy(problem.channels_first(array))

    w, x = problem.workload, tensor(problem.x)
    kernel, stride, pad = ([each] * len(w.plane) for each in (w.kernel, w.stride, w.pad))
    window = (kernel, stride, pad)
    if w.op in ROI_OPS:
        arguments = (x, torch.from_numpy(problem.boxes), 1 / FEATURE_STRIDE, POOLED, POOLED)
        if w.op == Op.ROI_ALIGN:
            return partial(torch.ops.torchvision.roi_align, *arguments, SAMPLING_RATIO, True)
        name = "roi_pool" if w.op == Op.ROI_MAX else "ps_roi_pool"
        return partial(getattr(torch.ops.torchvision, name), *arguments)
    if w.op == Op.COL2IM:
        return partial(functional.fold, x, w.plane, w.kernel, padding=w.pad, stride=w.stride)
    if w.op == Op.GLOBAL_AVERAGE:
        return partial(torch.mean, x, (2, 3), True)
    if w.op == Op.AVERAGE:
        return partial(functional.avg_pool2d, x, *window, False, False)
    if w.op == Op.MAX_INDICES:
        return partial(functional.max_pool2d, x, *window, return_indices=True)
    if w.op == Op.MAX_BACKWARD:
        inputs = (x, tensor(problem.forward), *window, [1, 1], False, tensor(problem.indices))
        return partial(torch.ops.aten.max_pool2d_with_indices_backward.default, *inputs)
    return partial(torch.max_pool2d if x.ndim == 4 else torch.max_pool3d, x, *window)


def contenders(problem: Problem) -> Iterator[Contender]:
    def fetch(returned: Any) -> list[Array]:
        """torchvision's results stay in NCHW, and it is not charged for that."""
        tensors = returned if isinstance(returned, tuple) else (returned,)
        plain = (each.int_repr() if each.is_quantized else each for each in tensors)
        return [problem.as_stored(each.numpy()) for each in plain][: len(problem.outputs)]

    torch.set_num_threads(problem.threads)
    name = "torchvision" if problem.op in ROI_OPS else "PyTorch"
    # Channels last, it keeps the indices of bytes in bytes, and refuses a larger plane.
    if not (problem.op == Op.MAX_U8 and problem.channels_last):
        yield Contender(name, "eager", call_of(problem), fetch)
    if problem.op == Op.MAX_U8:
        w, x = problem.workload, torch.from_numpy(problem.channels_first(problem.x))
        with warnings.catch_warnings(action="ignore"):  # that quantised tensors are deprecated
            quantised = torch._make_per_tensor_quantized_tensor(x, 1.0, 0)
        call = partial(torch.quantized_max_pool2d, quantised, w.kernel, w.stride, w.pad)
        yield Contender(name, "quantised", call, fetch)

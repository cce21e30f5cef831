"""OpenVINO on the CPU, in float32, reading and writing the problem's own buffers."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import openvino
from openvino import opset1, opset15

from ..problem import Contender, Problem
from ..workloads import FEATURE_STRIDE, POOLED, SAMPLING_RATIO, Op

VERSIONS = {"OpenVINO": openvino.get_version().partition("-")[0]}
core = openvino.Core()


def results_of(problem: Problem, x: Any) -> list[Any]:
    w, scale = problem.workload, 1 / FEATURE_STRIDE
    kernel, stride, pad, dense = ([each] * len(w.plane) for each in (w.kernel, w.stride, w.pad, 1))
    if problem.boxes is None:
        if w.op == Op.COL2IM:
            return [opset15.col2im(x, np.array(w.plane), np.array(kernel), stride, dense, pad, pad)]
        if w.op == Op.GLOBAL_AVERAGE:
            return [opset15.reduce_mean(x, np.array([2, 3]), keep_dims=True)]
        if w.op == Op.AVERAGE:
            return [opset1.avg_pool(x, stride, pad, pad, kernel, exclude_pad=True)]
        if w.op == Op.MAX_INDICES:
            return list(opset15.max_pool(x, stride, dense, pad, pad, kernel).outputs())
        return [opset1.max_pool(x, stride, pad, pad, kernel)]
    if w.op == Op.ROI_MAX:
        return [opset15.roi_pooling(x, problem.boxes, [POOLED] * 2, spatial_scale=scale)]
    if w.op == Op.PS_ROI_AVERAGE:
        channels = problem.y_shape[1]
        return [opset15.psroi_pooling(x, problem.boxes, channels, POOLED, scale, 1, 1, "average")]
    boxes, images = problem.boxes[:, 1:].copy(), problem.boxes[:, 0].astype(np.int32)
    grid = (POOLED, POOLED, SAMPLING_RATIO, scale)
    return [opset15.roi_align(x, boxes, images, *grid, "avg", "half_pixel_for_nn")]


def contenders(problem: Problem) -> Iterator[Contender]:
    """Channels last is a pair of transposes, which the plugin folds into its choice of layout."""
    if problem.op == Op.MAX_BACKWARD:
        return
    x = opset15.parameter(list(problem.x.shape), problem.x.dtype)
    plane = range(1, problem.x.ndim - 1)
    if problem.channels_last:
        first = opset15.transpose(x, np.array([0, problem.x.ndim - 1, *plane]))
        last = np.array([0, *(axis + 1 for axis in plane), 1])
        results = [opset15.transpose(each, last) for each in results_of(problem, first)]
    else:
        results = results_of(problem, x)
    settings = {
        "INFERENCE_PRECISION_HINT": "f32",
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_NUM_THREADS": problem.threads,
        "ENABLE_CPU_PINNING": False,
    }
    model = openvino.Model([opset15.result(each) for each in results], [x])
    request = core.compile_model(model, "CPU", settings).create_infer_request()
    request.set_input_tensor(openvino.Tensor(problem.x, shared_memory=True))
    for position, output in enumerate(problem.outputs):
        request.set_output_tensor(position, openvino.Tensor(output, shared_memory=True))
    yield Contender(
        "OpenVINO",
        "latency",
        lambda: request.infer(share_outputs=True),
        openvino_bins=problem.boxes is not None,
    )

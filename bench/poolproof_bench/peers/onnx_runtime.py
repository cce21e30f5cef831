"""ONNX Runtime, with inputs and outputs bound in advance."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from onnx import helper, numpy_helper

from ..problem import Array, Contender, Problem
from ..workloads import BLOCK, FEATURE_STRIDE, POOLED, ROI_OPS, SAMPLING_RATIO, Op

VERSIONS = {"ONNX Runtime": onnxruntime.__version__}
# AveragePool takes a slower kernel from opset 19 on.
OPSETS = {"": 18, "com.microsoft": 1, "com.microsoft.nchwc": 1}
LEVELS = onnxruntime.GraphOptimizationLevel
# Its blocked operators take the block from the processor.
HAS_16_CHANNEL_BLOCKS = "avx512f" in Path("/proc/cpuinfo").read_text()


def operator_of(problem: Problem) -> tuple[str, dict[str, Any], dict[str, Array]]:
    """Its type, its attributes, and its inputs after the first."""
    w = problem.workload
    axes = len(w.plane)
    window = {"strides": [w.stride] * axes, "pads": [w.pad] * 2 * axes}
    if problem.boxes is not None:
        scale = {"spatial_scale": 1 / FEATURE_STRIDE}
        if w.op == Op.ROI_MAX:
            return "MaxRoiPool", {"pooled_shape": [POOLED] * 2, **scale}, {"boxes": problem.boxes}
        grid = {"output_height": POOLED, "output_width": POOLED, "sampling_ratio": SAMPLING_RATIO}
        boxes, images = problem.boxes[:, 1:].copy(), problem.boxes[:, 0].astype(np.int64)
        return "RoiAlign", {**grid, **scale}, {"boxes": boxes, "images": images}
    if w.op == Op.COL2IM:
        return "Col2Im", window, {"image": np.array(w.plane), "block": np.array([w.kernel] * axes)}
    if w.op == Op.GLOBAL_AVERAGE:
        return "GlobalAveragePool", {}, {}
    kind = "AveragePool" if w.op == Op.AVERAGE else "MaxPool"
    return kind, {"kernel_shape": [w.kernel] * axes, **window}, {}


def bound(
    problem: Problem, how: str, nodes: list[Any], x: Array, outputs: list[Array], level: Any
) -> Contender:
    def declared(name: str, array: Array) -> Any:
        dtype = helper.np_dtype_to_tensor_dtype(array.dtype)
        return helper.make_tensor_value_info(name, dtype, array.shape)

    results = dict(zip(("y", "indices"), outputs, strict=False))
    constants = [numpy_helper.from_array(a, name) for name, a in operator_of(problem)[2].items()]
    declared_results = [declared(name, array) for name, array in results.items()]
    graph = helper.make_graph(nodes, "bench", [declared("x", x)], declared_results, constants)
    opsets = [helper.make_opsetid(domain, version) for domain, version in OPSETS.items()]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = problem.threads
    options.graph_optimization_level = level
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
    binding = session.io_binding()
    binding.bind_input("x", "cpu", 0, x.dtype, x.shape, x.ctypes.data)
    for name, array in results.items():
        binding.bind_output(name, "cpu", 0, array.dtype, array.shape, array.ctypes.data)
    return Contender("ONNX Runtime", how, partial(session.run_with_iobinding, binding))


def contenders(problem: Problem) -> Iterator[Contender]:
    op, x, outputs = problem.op, problem.x, problem.outputs
    if op in (Op.MAX_BACKWARD, Op.PS_ROI_AVERAGE):
        return
    kind, attributes, constants = operator_of(problem)
    names = ["y", "indices"][: len(outputs)]
    if not problem.channels_last:
        node = helper.make_node(kind, ["x", *constants], names, **attributes)
        yield bound(problem, "as given", [node], x, outputs, LEVELS.ORT_DISABLE_ALL)
        if op in (Op.MAX, Op.AVERAGE, Op.GLOBAL_AVERAGE):
            yield bound(problem, "optimised", [node], x, outputs, LEVELS.ORT_ENABLE_ALL)
    elif op in ROI_OPS:
        nodes = [
            helper.make_node("Transpose", ["x"], ["planes"], perm=[0, 3, 1, 2]),
            helper.make_node(kind, ["planes", *constants], ["pooled"], **attributes),
            helper.make_node("Transpose", ["pooled"], ["y"], perm=[0, 2, 3, 1]),
        ]
        yield bound(problem, "between transposes", nodes, x, outputs, LEVELS.ORT_ENABLE_ALL)
    elif op == Op.MAX_U8:
        node = helper.make_node("NhwcMaxPool", ["x"], ["y"], domain="com.microsoft", **attributes)
        yield bound(problem, "NhwcMaxPool", [node], x, outputs, LEVELS.ORT_DISABLE_ALL)
    elif problem.layout == "nchw16c" and op != Op.MAX_INDICES and x.ndim == 4:
        batch, channels = problem.workload.batch, problem.workload.channels
        padded = (batch, math.ceil(channels / BLOCK) * BLOCK)
        x, y = (each.reshape(*padded, *each.shape[1:-1]) for each in (x, problem.y))
        node = helper.make_node(kind, ["x"], ["y"], domain="com.microsoft.nchwc", **attributes)
        if HAS_16_CHANNEL_BLOCKS:
            yield bound(problem, "NCHWc", [node], x, [y], LEVELS.ORT_DISABLE_ALL)

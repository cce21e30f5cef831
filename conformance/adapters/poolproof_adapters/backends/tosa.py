"""Arm's TOSA reference model, with a graph of one operator for each case."""

import importlib.metadata
import os
from typing import Any

import numpy as np
from tosa_tools import tosa_reference_model as model
from tosa_tools import tosa_serializer as ts

from ..case import Case, Tensor, numpy_dtype
from ..protocol import Backend, Rejected, Unsupported, integers, passes_on, required, runtime_call
from ..source import Code, Script, call, literal

TYPES = {
    "float16": ts.DType.FP16,
    "bfloat16": ts.DType.BF16,
    "float32": ts.DType.FP32,
    "float8_e4m3fn": ts.DType.FP8E4M3,
    "float8_e5m2": ts.DType.FP8E5M2,
    "int8": ts.DType.INT8,
    "int16": ts.DType.INT16,
    "int32": ts.DType.INT32,
}
# The model takes these as their bits.
HELD_AS = {"bfloat16": "uint16", "float8_e4m3fn": "uint8", "float8_e5m2": "uint8"}
WINDOW = ("kernel", "stride", "pad")
ZERO_POINTS = ("input_zp", "output_zp")


def member(enumeration: Any, name: object) -> Any:
    if not isinstance(name, str) or name not in enumeration.__members__:
        raise Unsupported(f"the schema's {enumeration.__name__} has no {name}")
    return enumeration.__members__[name]


def proposed_shape(
    shape: tuple[int, ...], kernel: list[int], stride: list[int], pad: list[int]
) -> list[int]:
    """A graph states its output's shape, and the model refuses any but the right one."""
    if len(shape) != 4 or (len(kernel), len(stride), len(pad)) != (2, 2, 4):
        return list(shape)
    rooms = [shape[1 + i] + pad[2 * i] + pad[2 * i + 1] - kernel[i] for i in range(2)]
    sizes = [max(room, 0) // max(step, 1) + 1 for room, step in zip(rooms, stride, strict=True)]
    return [shape[0], *sizes, shape[3]]


def accumulator(case: Case) -> Any:
    dtype = case.inputs[0].dtype
    usual = "FP16" if "float8" in dtype else "FP32" if "float" in dtype else "INT32"
    return case.attributes.get("acc_type", usual)


def add_zero_point(graph: Any, case: Case, name: str) -> str:
    x = case.inputs[0]
    value = integers([case.attributes.get(name, x.zero_point or 0)], 32)
    stored = np.array(value).astype(numpy_dtype(x.dtype))
    if float(stored[0]) != value[0]:
        raise Unsupported(f"{name} has the input's type, which cannot hold {value[0]}")
    graph.addConst([1], TYPES[x.dtype], stored, name)
    return name


def graph_of(case: Case) -> bytes:
    """The graph's input is `x`, and its output `y`."""
    x, given = case.inputs[0], case.attributes
    required(case, "kernel", "stride")
    window = [integers(given.get(name, [0] * 4), 32) for name in WINDOW]
    graph, attribute, inputs = ts.TosaSerializer(), ts.TosaSerializerAttribute(), ["x"]
    if case.op == "MAX_POOL2D":
        passes_on(case, *WINDOW, "nan_mode")
        nan_mode = member(ts.NanPropagationMode, given.get("nan_mode", "PROPAGATE"))
        attribute.MaxPool2dAttribute(*window, nan_mode)
    else:
        passes_on(case, *WINDOW, "acc_type", *ZERO_POINTS)
        attribute.AvgPool2dAttribute(*window, member(ts.DType, accumulator(case)))
        inputs += [add_zero_point(graph, case, name) for name in ZERO_POINTS]
    block = graph.currRegion.currBasicBlock
    block.addTensor("x", integers(list(x.shape), 32), TYPES[x.dtype])
    block.addTensor("y", integers(proposed_shape(x.shape, *window), 32), TYPES[x.dtype])
    block.addInput("x")
    block.addOutput("y")
    graph.addOperator(member(ts.Op, case.op), inputs, ["y"], attribute)
    return bytes(graph.serialize())


class Tosa(Backend):
    dialects = ("tosa",)

    def __init__(self) -> None:
        self.version = importlib.metadata.version("tosa-tools")
        # The model starts gdb, if it can find it, for a backtrace of each graph that it refuses.
        os.environ["PATH"] = os.devnull

    def run(self, case: Case) -> list[Tensor]:
        x = case.inputs[0]
        if case.op not in ("MAX_POOL2D", "AVG_POOL2D") or x.dtype not in TYPES:
            raise Unsupported("the adapter builds no such operator or type")
        if case.shape_only:
            raise Unsupported("the model checks a stated shape, and infers none")
        graph = graph_of(case)
        values = x.array.view(HELD_AS.get(x.dtype, x.dtype))
        with runtime_call():
            outputs, status = model.run(graph, [values])
        if status != model.GraphStatus.TOSA_VALID:
            raise Rejected(status.name)
        return [Tensor.of(y.view(x.array.dtype)) for y in outputs]

    def write(self, case: Case, script: Script) -> None:
        x, given = case.inputs[0], case.attributes
        window = [given.get(name, [0] * 4) for name in WINDOW]
        dtype, inputs = Code(f"ts.DType.{TYPES[x.dtype].name}"), ["x"]
        script.arrays(case.inputs)
        script.prepare(
            "import os",
            "from tosa_tools import tosa_reference_model as model, tosa_serializer as ts",
            'os.environ["PATH"] = os.devnull  # or a refusal starts gdb',
            "graph, attribute = ts.TosaSerializer(), ts.TosaSerializerAttribute()",
        )
        if case.op == "MAX_POOL2D":
            mode = Code(f"ts.NanPropagationMode.{given.get('nan_mode', 'PROPAGATE')}")
            script.prepare(call("attribute.MaxPool2dAttribute", *window, mode))
        else:
            sums = Code(f"ts.DType.{accumulator(case)}")
            script.prepare(call("attribute.AvgPool2dAttribute", *window, sums))
            inputs += ZERO_POINTS
        for name in inputs[1:]:
            value = call("np.array", [given.get(name, x.zero_point or 0)], Code("x0.dtype"))
            script.prepare(call("graph.addConst", [1], dtype, value, name))
        operator = Code(f"ts.Op.{case.op}")
        script.prepare(
            "block = graph.currRegion.currBasicBlock",
            call("block.addTensor", "x", x.shape, dtype),
            call("block.addTensor", "y", proposed_shape(x.shape, *window), dtype),
            'block.addInput("x"), block.addOutput("y")',
            f'graph.addOperator({operator}, {literal(inputs)}, ["y"], attribute)',
        )
        values = f"x0.view(np.{HELD_AS[x.dtype]})" if x.dtype in HELD_AS else "x0"
        script.call(
            f"results, status = model.run(bytes(graph.serialize()), [{values}])",
            "assert status == model.GraphStatus.TOSA_VALID, status",
        )
        script.read_arrays("[y.view(x0.dtype) for y in results]")

"""Prints a line of JSON for each distinct pooling, ROI or Col2Im node of an ONNX model: a case
without values or, under the key left_out, the reason why there is none."""

import argparse
import dataclasses
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from .registry import install_hint

try:
    import onnx
    import onnx.inliner
    from google.protobuf.message import DecodeError
    from onnx import external_data_helper
except ImportError as missing:
    print(install_hint(missing, "onnx"), file=sys.stderr)
    sys.exit(2)

from . import onnx_model
from .case import Case, Json, Tensor

# A detector's count of boxes depends on its data, so the model cannot state it.
ASSUMED_BOXES = 16
FIX_SIZES = "give the inputs sizes, as python -m onnxruntime.tools.make_dynamic_shape_fixed does"

# Vendors name their own operators freely: QLinearAveragePool, NhwcMaxPool, MMCVRoiAlign.
POOLING_LIKE = re.compile("pool|roi_?align|crop_?and_?resize|col2im|im2col", re.IGNORECASE)
STANDARD_DOMAINS = ("", "ai.onnx")
# A runtime keeps a tensor quantised across these.
KEEP_QUANTISATION = frozenset(
    {"Identity", "Transpose", "Reshape", "Squeeze", "Unsqueeze", "Slice", "Pad", "Relu", "Clip"}
    | {"MaxPool"}
)

UNUSABLE = (
    DecodeError,
    ValueError,
    RuntimeError,
    onnx.checker.ValidationError,
    onnx.shape_inference.InferenceError,
)

Value = onnx.ValueInfoProto | onnx.TensorProto


@dataclasses.dataclass
class Scope:
    """What a node can see."""

    values: dict[str, Value] = dataclasses.field(default_factory=dict)
    # For the result of a DequantizeLinear, the name of its integers.
    dequantised: dict[str, str] = dataclasses.field(default_factory=dict)

    def dtype(self, name: str) -> str | None:
        value = self.values.get(name)
        if value is None:
            return None
        is_constant = isinstance(value, onnx.TensorProto)
        element = value.data_type if is_constant else value.type.tensor_type.elem_type
        known = element in onnx.helper.get_all_tensor_dtypes()
        return onnx_model.dtype_name(element) if known else None


class LeftOut(Exception):
    """Its message completes "left out, since"."""


def load(path: Path) -> onnx.ModelProto:
    """The model with its functions inlined, a symbolic batch set to 1, and shapes inferred."""
    model = onnx.load(path, format="protobuf", load_external_data=False)
    if not model.HasField("graph"):
        raise ValueError("it holds no graph")
    if model.functions:
        model = onnx.inliner.inline_local_functions(model)
    for value in model.graph.input:
        sizes = onnx_model.sizes_of(value)
        if sizes and len(sizes) > 2 and (sizes[0] is None or sizes[0] < 0):
            value.type.tensor_type.shape.dim[0].dim_value = 1
    return onnx.shape_inference.infer_shapes(model, data_prop=True)


def subgraphs(node: onnx.NodeProto) -> Iterator[onnx.GraphProto]:
    for attribute in node.attribute:
        yield from [attribute.g] if attribute.HasField("g") else attribute.graphs


def note_outputs(node: onnx.NodeProto, scope: Scope) -> None:
    if not node.output:
        return
    output, first = node.output[0], node.input[0] if node.input else ""
    if node.op_type.endswith("DequantizeLinear"):
        scope.dequantised[output] = first
    elif node.op_type in KEEP_QUANTISATION and first in scope.dequantised:
        scope.dequantised[output] = scope.dequantised[first]
    for attribute in node.attribute if node.op_type == "Constant" else ():
        if attribute.name == "value":
            scope.values[output] = attribute.t
        elif attribute.name == "value_ints":
            sizes = list(attribute.ints)
            scope.values[output] = onnx.helper.make_tensor(
                "", onnx.TensorProto.INT64, [len(sizes)], sizes
            )


def nodes_in(graph: onnx.GraphProto, outer: Scope) -> Iterator[tuple[onnx.NodeProto, Scope]]:
    """Every node, those inside If, Loop and Scan included."""
    scope = Scope(dict(outer.values), dict(outer.dequantised))
    scope.values |= {each.name: each for each in (*graph.input, *graph.value_info, *graph.output)}
    scope.values |= {constant.name: constant for constant in graph.initializer}
    for node in graph.node:
        yield node, scope
        for subgraph in subgraphs(node):
            yield from nodes_in(subgraph, scope)
        note_outputs(node, scope)


def all_nodes(model: onnx.ModelProto) -> Iterator[tuple[onnx.NodeProto, Scope | None]]:
    """There is no scope inside a function that could not be inlined."""
    uncalled = {(each.domain, each.name, each.overload): each for each in model.functions}
    graphs = [model.graph]
    for graph in graphs:
        for node, scope in nodes_in(graph, Scope()):
            function = uncalled.pop((node.domain, node.op_type, node.overload), None)
            if function is None:
                yield node, scope if graph is model.graph else None
            else:
                graphs.append(onnx.GraphProto(node=function.node))


def operator_of(node: onnx.NodeProto) -> str:
    """An ATen node holds its operator's name in an attribute."""
    named = (
        each.s for each in node.attribute if node.op_type == "ATen" and each.name == "operator"
    )
    return next(named, b"").decode(errors="replace") or node.op_type


def operand(node: onnx.NodeProto, position: int, scope: Scope, advice: str) -> Tensor:
    name = node.input[position]
    value, dtype = scope.values.get(name), scope.dtype(name)
    if position in onnx_model.SHAPE_OPERANDS.get(node.op_type, ()):
        if isinstance(value, onnx.TensorProto) and not external_data_helper.uses_external_data(
            value
        ):
            return Tensor.of(onnx.numpy_helper.to_array(value))
        raise LeftOut(f"its input {name!r} is not a constant held in the model's file")
    if isinstance(value, onnx.TensorProto) and dtype:
        return Tensor(dtype, tuple(value.dims))

    sizes = onnx_model.sizes_of(value) if isinstance(value, onnx.ValueInfoProto) else None
    if sizes and sizes[0] is None:
        lists_boxes = position > 0 and node.op_type in ("MaxRoiPool", "RoiAlign")
        sizes[0] = ASSUMED_BOXES if lists_boxes else 1
    shape = tuple(size for size in sizes or () if size is not None and size >= 0)
    if not sizes or len(shape) < len(sizes):
        raise LeftOut(f"the shape of its input {name!r} is not known{advice}")
    if not dtype:
        raise LeftOut(f"the type of its input {name!r} is not known")
    return Tensor(dtype, shape)


def drop_idle_pads(attributes: Json) -> None:
    """Some exporters write zero pads beside auto_pad, although ONNX forbids having both."""
    if attributes.get("auto_pad", "NOTSET") != "NOTSET" and not any(attributes.get("pads", [])):
        attributes.pop("pads", None)


def sizing_advice(model: onnx.ModelProto) -> str:
    """A shape may also be unknown because an operator before it is."""
    shapes = (onnx_model.sizes_of(value) for value in model.graph.input)
    fixed = all(sizes is not None and None not in sizes and -1 not in sizes for sizes in shapes)
    return "" if fixed else f"; {FIX_SIZES}"


def layer_of(node: onnx.NodeProto, scope: Scope | None, opset: int | None, advice: str) -> Case:
    if node.domain not in STANDARD_DOMAINS:
        raise LeftOut(f"poolproof has no operators of the domain {node.domain}")
    if node.op_type not in onnx_model.OPERATORS:
        raise LeftOut("poolproof does not have this operator")
    if scope is None:
        raise LeftOut("it is in a function that could not be inlined")
    if node.input and node.input[0] in scope.dequantised:
        raise LeftOut("its input is quantised, and poolproof does not test quantised layers")
    inputs = [operand(node, i, scope, advice) for i, given in enumerate(node.input) if given]
    try:
        layer = onnx_model.case_of("", node, opset, inputs)
        drop_idle_pads(layer.attributes)
        json.dumps(layer.attributes)
    except (TypeError, ValueError) as error:
        raise LeftOut("an attribute is not a number, a name or a list of numbers") from error
    return layer


def describe_nodes(model: onnx.ModelProto) -> list[Json]:
    opset, advice = onnx_model.opset_of(model), sizing_advice(model)
    distinct: dict[str, Json] = {}
    for number, (node, scope) in enumerate(all_nodes(model)):
        op = operator_of(node)
        if not POOLING_LIKE.search(op):
            continue
        name = f"{number}-{node.name or op}"
        try:
            line = layer_of(node, scope, opset, advice).to_json()
            distinct.setdefault(json.dumps(line, sort_keys=True), line | {"id": name})
        except LeftOut as cause:
            first = node.input[0] if node.input else ""
            dtype = scope.dtype(scope.dequantised.get(first, first)) if scope else None
            distinct[name] = {"id": name, "op": op, "dtype": dtype, "left_out": str(cause)}
    return list(distinct.values())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m " + __spec__.name, description=__doc__)
    parser.add_argument("model", type=Path)
    path = parser.parse_args().model
    try:
        lines = describe_nodes(load(path))
    except OSError as error:
        parser.exit(2, f"{path}: {error.strerror}\n")
    except UNUSABLE as error:
        parser.exit(2, f"{path}: not a usable ONNX model: {error}\n")
    if not lines:
        operators = ", ".join(sorted(onnx_model.OPERATORS))
        parser.exit(2, f"{path}: no node to test; the operators are {operators}\n")
    for line in lines:
        print(json.dumps(line))


if __name__ == "__main__":
    main()

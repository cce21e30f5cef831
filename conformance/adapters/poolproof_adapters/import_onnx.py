"""Prints a case without values for each distinct pooling, ROI or Col2Im node of an ONNX model."""

import argparse
import dataclasses
import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from .registry import install_hint

try:
    import onnx
    import onnx.inliner
    from google.protobuf.message import DecodeError
except ImportError as missing:
    print(install_hint(missing, "onnx"), file=sys.stderr)
    sys.exit(2)

from . import onnx_model
from .case import Case, Json, Tensor

# A detector's count of boxes depends on its data, so the model cannot state it.
ASSUMED_BOXES = 16
FIX_SIZES = "give the inputs sizes, as python -m onnxruntime.tools.make_dynamic_shape_fixed does"

Scope = Mapping[str, onnx.ValueInfoProto | onnx.TensorProto]


class UnknownShape(Exception):
    pass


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


def nodes_in(graph: onnx.GraphProto, outer: Scope) -> Iterator[tuple[onnx.NodeProto, Scope]]:
    """Every node, those inside If and Loop included, with the values that it can see."""
    scope = dict(outer)
    scope |= {value.name: value for value in (*graph.input, *graph.value_info, *graph.output)}
    scope |= {constant.name: constant for constant in graph.initializer}
    for node in graph.node:
        yield node, scope
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from nodes_in(attribute.g, scope)
            elif node.op_type == "Constant" and attribute.name == "value":
                scope[node.output[0]] = attribute.t
            elif node.op_type == "Constant" and attribute.name == "value_ints":
                sizes = list(attribute.ints)
                scope[node.output[0]] = onnx.helper.make_tensor(
                    "", onnx.TensorProto.INT64, [len(sizes)], sizes
                )


def operand(node: onnx.NodeProto, position: int, scope: Scope) -> Tensor:
    name = node.input[position]
    value = scope.get(name)
    gives_shape = position in onnx_model.SHAPE_OPERANDS.get(node.op_type, ())
    if isinstance(value, onnx.TensorProto):
        if gives_shape and not onnx.external_data_helper.uses_external_data(value):
            return Tensor.of(onnx.numpy_helper.to_array(value))
        if not gives_shape:
            return Tensor(onnx_model.dtype_name(value.data_type), tuple(value.dims))
    if gives_shape:
        raise UnknownShape(f"its input {name!r} is not a constant held in the model's file")

    sizes = onnx_model.sizes_of(value) if isinstance(value, onnx.ValueInfoProto) else None
    if sizes and sizes[0] is None:
        lists_boxes = position > 0 and node.op_type in ("MaxRoiPool", "RoiAlign")
        sizes[0] = ASSUMED_BOXES if lists_boxes else 1
    shape = tuple(size for size in sizes or () if size is not None and size >= 0)
    if not isinstance(value, onnx.ValueInfoProto) or not sizes or len(shape) < len(sizes):
        raise UnknownShape(f"the shape of its input {name!r} is not known; {FIX_SIZES}")
    return Tensor(onnx_model.dtype_name(value.type.tensor_type.elem_type), shape)


def drop_idle_pads(attributes: Json) -> None:
    """Some exporters write zero pads beside auto_pad, although ONNX forbids having both."""
    if attributes.get("auto_pad", "NOTSET") != "NOTSET" and not any(attributes.get("pads", [])):
        attributes.pop("pads", None)


def layers(model: onnx.ModelProto) -> tuple[list[Case], list[str]]:
    """The distinct layers, and a message for each node that had to be left out."""
    opset = onnx_model.opset_of(model)
    distinct: dict[str, Case] = {}
    left_out = []
    for number, (node, scope) in enumerate(nodes_in(model.graph, {})):
        if node.domain not in ("", "ai.onnx") or node.op_type not in onnx_model.OPERATORS:
            continue
        name = f"{number}-{node.name or node.op_type}"
        try:
            inputs = [operand(node, i, scope) for i, given in enumerate(node.input) if given]
        except UnknownShape as cause:
            left_out.append(f"node {name!r} is left out: {cause}")
            continue
        nameless = onnx_model.case_of("", node, opset, inputs)
        drop_idle_pads(nameless.attributes)
        key = json.dumps(nameless.to_json(), sort_keys=True)
        distinct.setdefault(key, dataclasses.replace(nameless, id=name))
    return list(distinct.values()), left_out


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m " + __spec__.name, description=__doc__)
    parser.add_argument("model", type=Path)
    path = parser.parse_args().model
    try:
        cases, left_out = layers(load(path))
    except OSError as error:
        parser.exit(2, f"{path}: {error.strerror}\n")
    except (DecodeError, ValueError, onnx.shape_inference.InferenceError) as error:
        parser.exit(2, f"{path}: not a usable ONNX model: {error}\n")
    for message in left_out:
        print(f"{path}: {message}", file=sys.stderr)
    if not cases:
        operators = ", ".join(sorted(onnx_model.OPERATORS))
        parser.exit(2, f"{path}: no node to test; the operators are {operators}\n")
    for case in cases:
        print(json.dumps(case.to_json()))


if __name__ == "__main__":
    main()

"""Converts between a case of the `onnx` dialect and an ONNX node."""

import math
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from .case import Array, Case, Json, Tensor, numpy_dtype

OPERATORS = frozenset(
    {"MaxPool", "AveragePool", "LpPool", "GlobalMaxPool", "GlobalAveragePool", "GlobalLpPool"}
    | {"MaxUnpool", "MaxRoiPool", "RoiAlign", "Col2Im"}
)
DEFAULT_OPSET = 22

# Inputs that give a shape. Exporters write them as constants, and shape inference needs them so.
SHAPE_OPERANDS = {"MaxUnpool": (2,), "Col2Im": (1, 2)}


def element_type(dtype: str) -> int:
    return helper.np_dtype_to_tensor_dtype(numpy_dtype(dtype))


def dtype_name(element: int) -> str:
    return np.dtype(helper.tensor_dtype_to_np_dtype(element)).name


def describe(name: str, tensor: Tensor) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, element_type(tensor.dtype), tensor.shape)


def attribute(op: str, opset: int, name: str, value: Any) -> onnx.AttributeProto:
    """JSON does not tell 1 from 1.0, nor an empty list's type; the schema does."""
    try:
        declared = onnx.defs.get_schema(op, opset).attributes.get(name)
    except onnx.defs.SchemaError:
        declared = None
    is_float = declared is not None and declared.type == onnx.defs.OpSchema.AttrType.FLOAT
    if is_float and not isinstance(value, list):
        return helper.make_attribute(name, float(value))
    if value == []:
        return helper.make_attribute(name, value, attr_type=onnx.AttributeProto.INTS)
    return helper.make_attribute(name, value)


def is_constant(case: Case, position: int) -> bool:
    return position in SHAPE_OPERANDS.get(case.op, ()) and case.inputs[position].values is not None


def feeds(case: Case) -> dict[str, Array]:
    """The values of the model's inputs, in order."""
    numbered = enumerate(case.inputs)
    return {f"x{i}": tensor.array for i, tensor in numbered if not is_constant(case, i)}


def model_of(case: Case, outputs: list[Tensor] | None = None) -> onnx.ModelProto:
    """A model of one node. Unless `outputs` is given, it does not reveal their shapes."""
    opset = DEFAULT_OPSET if case.opset is None else case.opset
    node = helper.make_node(
        case.op, [f"x{i}" for i in range(len(case.inputs))], [f"y{i}" for i in range(case.outputs)]
    )
    node.attribute.extend(attribute(case.op, opset, *item) for item in case.attributes.items())

    graph = helper.make_graph([node], case.op, [], [])
    for i, tensor in enumerate(case.inputs):
        if is_constant(case, i):
            graph.initializer.append(numpy_helper.from_array(tensor.array, node.input[i]))
        else:
            graph.input.append(describe(node.input[i], tensor))
    for i, name in enumerate(node.output):
        element = element_type("int64" if i else case.inputs[0].dtype)
        unshaped = helper.make_tensor_value_info(name, element, None)
        graph.output.append(unshaped if outputs is None else describe(name, outputs[i]))

    # The oldest format that can hold the model, so that older runtimes load it.
    imports = [helper.make_opsetid("", opset)]
    ir_version = helper.find_min_ir_version_for(imports, ignore_unknown=True)
    return helper.make_model(
        graph, opset_imports=imports, ir_version=ir_version, producer_name="poolproof"
    )


def ranked_model_of(case: Case) -> onnx.ModelProto:
    """For runtimes that run ONNX's checker, which wants each output to have a rank."""
    model = model_of(case)
    for output in model.graph.output:
        for _ in range(output_rank(case)):
            output.type.tensor_type.shape.dim.add()
    return model


def attributes_of(node: onnx.NodeProto) -> Json:
    values = {item.name: helper.get_attribute_value(item) for item in node.attribute}
    return {name: v.decode() if isinstance(v, bytes) else v for name, v in values.items()}


def opset_of(model: onnx.ModelProto) -> int | None:
    return next((i.version for i in model.opset_import if i.domain in ("", "ai.onnx")), None)


def case_of(case_id: str, node: onnx.NodeProto, opset: int | None, inputs: list[Tensor]) -> Case:
    outputs = sum(name != "" for name in node.output)
    return Case(case_id, "onnx", node.op_type, opset, attributes_of(node), inputs, outputs)


def sizes_of(value: onnx.ValueInfoProto) -> list[int | None] | None:
    """None for a size, or a whole shape, that is not known."""
    tensor = value.type.tensor_type
    if not tensor.HasField("shape"):
        return None
    return [axis.dim_value if axis.HasField("dim_value") else None for axis in tensor.shape.dim]


def output_rank(case: Case) -> int:
    if case.op == "Col2Im" and len(case.inputs) > 1:
        return 2 + math.prod(case.inputs[1].shape)
    return len(case.inputs[0].shape)

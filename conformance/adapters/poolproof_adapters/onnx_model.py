"""Converts between a case of the `onnx` or `onnxruntime` dialect and an ONNX model."""

import math
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from .case import Array, Case, Json, Quantization, Tensor, numpy_dtype
from .protocol import Unsupported

OPERATORS = frozenset(
    {"MaxPool", "AveragePool", "LpPool", "GlobalMaxPool", "GlobalAveragePool", "GlobalLpPool"}
    | {"MaxUnpool", "MaxRoiPool", "RoiAlign", "Col2Im"}
)
DEFAULT_OPSET = 22
STANDARD_DOMAINS = ("", "ai.onnx")
# The operators of the `onnxruntime` dialect take their scales and zero points as inputs.
MICROSOFT = "com.microsoft"
MICROSOFT_OPERATORS = frozenset({"QLinearAveragePool", "QLinearGlobalAveragePool"})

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


def parameters(side: str, dtype: str, quantization: Quantization) -> list[onnx.TensorProto]:
    if np.dtype(dtype).kind not in "iu":
        raise Unsupported(f"the adapter quantises only integers, not {dtype}")
    if not np.iinfo(dtype).min <= quantization.zero_point <= np.iinfo(dtype).max:
        raise Unsupported(f"a zero point of {dtype} cannot be {quantization.zero_point}")
    return [
        numpy_helper.from_array(np.array(quantization.scale, np.float32), f"{side}_scale"),
        numpy_helper.from_array(np.array(quantization.zero_point, dtype), f"{side}_zero"),
    ]


def quantise(graph: onnx.GraphProto, case: Case) -> None:
    """Gives the graph's one node the scales of the case, in the form of its dialect."""
    x, [node] = case.inputs[0], graph.node
    if x.quantization is None or case.output_quantization is None:
        raise Unsupported("the model cannot be built without the scales of input and output")
    before = parameters("x", x.dtype, x.quantization)
    after = parameters("y", x.dtype, case.output_quantization)
    graph.initializer.extend(before + after)
    of_x, of_y = [each.name for each in before], [each.name for each in after]
    if case.dialect == "onnxruntime":
        node.domain = MICROSOFT
        node.input[1:1] = of_x + of_y
        return
    node.input[0], node.output[0] = "x", "y"
    graph.node.insert(0, helper.make_node("DequantizeLinear", ["x0", *of_x], ["x"]))
    graph.node.append(helper.make_node("QuantizeLinear", ["y", *of_y], ["y0"]))


def model_of(case: Case, outputs: list[Tensor] | None = None) -> onnx.ModelProto:
    """Unless `outputs` is given, it does not reveal their shapes."""
    is_standard = case.dialect == "onnx"
    opset = case.opset if is_standard and case.opset is not None else DEFAULT_OPSET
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
    if case.output_quantization or not is_standard:
        quantise(graph, case)

    # The oldest format that can hold the model, so that older runtimes load it.
    imports = [helper.make_opsetid("", opset)]
    ir_version = helper.find_min_ir_version_for(imports, ignore_unknown=True)
    if not is_standard:
        imports.append(helper.make_opsetid(MICROSOFT, 1))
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
    return next((i.version for i in model.opset_import if i.domain in STANDARD_DOMAINS), None)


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

"""The lines of a reproducer that build an ONNX model, read off the adapter's own."""

from typing import Any

import numpy as np
import onnx

from . import onnx_model
from .case import Case
from .source import Code, Script, call, literal


def type_name(element: int) -> Code:
    return Code(f"TensorProto.{onnx.TensorProto.DataType.Name(element)}")


def value_info(value: onnx.ValueInfoProto) -> Code:
    element = type_name(value.type.tensor_type.elem_type)
    return call("helper.make_tensor_value_info", value.name, element, onnx_model.sizes_of(value))


def short(value: Any) -> Any:
    """The fewest digits that give the same float32."""
    return float(str(np.float32(value))) if isinstance(value, float) else value


def constant(tensor: onnx.TensorProto) -> Code:
    """An input of the case, or a scale or zero point."""
    if tensor.name[1:].isdigit():
        return call("numpy_helper.from_array", Code(tensor.name), tensor.name)
    value = short(onnx.numpy_helper.to_array(tensor).item())
    scalar = call(f"np.{onnx_model.dtype_name(tensor.data_type)}", value)
    return call("numpy_helper.from_array", scalar, tensor.name)


def made_node(node: onnx.NodeProto, **named: Any) -> Code:
    named |= {"domain": node.domain} if node.domain else {}
    return call("helper.make_node", node.op_type, list(node.input), list(node.output), **named)


def write_node(node: onnx.NodeProto, script: Script) -> None:
    attributes = {name: short(value) for name, value in onnx_model.attributes_of(node).items()}
    stated = {name: value for name, value in attributes.items() if value != []}
    script.prepare(f"node = {made_node(node, **stated)}")
    for name in attributes.keys() - stated.keys():
        script.prepare(f"node.attribute.add(name={literal(name)}, type={onnx.AttributeProto.INTS})")


def write_model(case: Case, model: onnx.ModelProto, script: Script) -> None:
    """Sets `model`, and the arrays x0, x1 and so on."""
    graph = model.graph
    node = graph.node[len(graph.node) // 2]  # a quantised one stands between two others
    nodes = [Code("node") if each == node else made_node(each) for each in graph.node]
    script.arrays(case.inputs)
    constants = [constant(x) for x in graph.initializer]
    script.prepare(f"from onnx import TensorProto, helper{', numpy_helper' * bool(constants)}")
    script.prepare(*["import numpy as np"] * bool(constants))
    write_node(node, script)
    lists = [Code("inputs"), Code("outputs"), *([constants] if constants else [])]
    opsets = [call("helper.make_opsetid", each.domain, each.version) for each in model.opset_import]
    versions = {"opset_imports": opsets, "ir_version": model.ir_version}
    script.prepare(
        f"inputs = {literal([value_info(x) for x in graph.input])}",
        f"outputs = {literal([value_info(y) for y in graph.output])}",
        f"graph = {call('helper.make_graph', nodes, graph.name, *lists)}",
        f"model = {call('helper.make_model', Code('graph'), **versions)}",
    )


def named_feeds(case: Case) -> Code:
    return Code(literal({name: Code(name) for name in onnx_model.feeds(case)}))


def listed_feeds(case: Case) -> Code:
    return Code(literal([Code(name) for name in onnx_model.feeds(case)]))

"""The lines of a reproducer that build an ONNX model, read off the adapter's own."""

import numpy as np
import onnx

from . import onnx_model
from .case import Case
from .source import Code, Script, call, literal


def value_info(value: onnx.ValueInfoProto) -> Code:
    element = Code(
        f"TensorProto.{onnx.TensorProto.DataType.Name(value.type.tensor_type.elem_type)}"
    )
    return call("helper.make_tensor_value_info", value.name, element, onnx_model.sizes_of(value))


def write_node(node: onnx.NodeProto, script: Script) -> None:
    attributes = {
        name: float(str(np.float32(value))) if isinstance(value, float) else value
        for name, value in onnx_model.attributes_of(node).items()
    }
    stated = {name: value for name, value in attributes.items() if value != []}
    made = call("helper.make_node", node.op_type, list(node.input), list(node.output), **stated)
    script.prepare(f"node = {made}")
    for name in attributes.keys() - stated.keys():
        script.prepare(f"node.attribute.add(name={literal(name)}, type={onnx.AttributeProto.INTS})")


def write_model(case: Case, model: onnx.ModelProto, script: Script) -> None:
    """Sets `model`, which has one node, and the arrays x0, x1 and so on."""
    graph = model.graph
    [node] = graph.node
    script.arrays(case.inputs)
    constants = [call("numpy_helper.from_array", Code(x.name), x.name) for x in graph.initializer]
    script.prepare(f"from onnx import TensorProto, helper{', numpy_helper' * bool(constants)}")
    write_node(node, script)
    lists = [Code("inputs"), Code("outputs"), *([constants] if constants else [])]
    opsets = [call("helper.make_opsetid", each.domain, each.version) for each in model.opset_import]
    versions = {"opset_imports": opsets, "ir_version": model.ir_version}
    script.prepare(
        f"inputs = {literal([value_info(x) for x in graph.input])}",
        f"outputs = {literal([value_info(y) for y in graph.output])}",
        f"graph = {call('helper.make_graph', [Code('node')], graph.name, *lists)}",
        f"model = {call('helper.make_model', Code('graph'), **versions)}",
    )


def named_feeds(case: Case) -> Code:
    return Code(literal({name: Code(name) for name in onnx_model.feeds(case)}))


def listed_feeds(case: Case) -> Code:
    return Code(literal([Code(name) for name in onnx_model.feeds(case)]))

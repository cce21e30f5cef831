"""Builds .tflite files with LiteRT's own classes for the schema.

As a program, it writes docs/examples/model.tflite to standard output.
"""

import sys

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

SAME, VALID = schema.Padding.SAME, schema.Padding.VALID


class Graph:
    def __init__(self, model):
        self.model, self.index = model, len(model.entry.subgraphs)
        self.entry = schema.SubGraphT([], [], [], [])
        model.entry.subgraphs.append(self.entry)

    def tensor(self, name, shape, dtype="float32", scale=None, zero_point=0, values=None):
        """A size of -1 is dynamic. Returns its number."""
        entry = schema.TensorT([abs(size) for size in shape], name=name)
        entry.type = getattr(schema.TensorType, dtype.upper())
        entry.shapeSignature = list(shape) if -1 in shape else None
        if scale is not None:
            scales, zero_points = np.broadcast_arrays(np.atleast_1d(scale), zero_point)
            entry.quantization = schema.QuantizationParametersT(
                scale=scales.tolist(), zeroPoint=zero_points.tolist()
            )
        if values is not None:
            entry.buffer = len(self.model.entry.buffers)
            self.model.entry.buffers.append(schema.BufferT(np.array(values, dtype).tobytes()))
        self.entry.tensors.append(entry)
        return len(self.entry.tensors) - 1

    def input(self, *arguments, **named):
        self.entry.inputs.append(self.tensor(*arguments, **named))
        return self.entry.inputs[-1]

    def constant(self, values, dtype="int32"):
        return self.tensor("", np.shape(values), dtype, values=values)

    def op(self, name, inputs, outputs, options=None):
        """A name that the schema lacks is a custom operator's. Returns the first output."""
        code = getattr(schema.BuiltinOperator, name, schema.BuiltinOperator.CUSTOM)
        custom = name if code == schema.BuiltinOperator.CUSTOM else None
        codes = self.model.entry.operatorCodes
        codes.append(schema.OperatorCodeT(min(code, 127), custom, builtinCode=code))
        operator = schema.OperatorT(len(codes) - 1, inputs, list(np.atleast_1d(outputs)))
        table = type(options).__name__.removesuffix("T")
        if hasattr(schema.BuiltinOptions2, table):
            operator.builtinOptions2Type = getattr(schema.BuiltinOptions2, table)
            operator.builtinOptions2 = options
        elif options:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, table)
            operator.builtinOptions = options
        self.entry.operators.append(operator)
        self.entry.outputs = operator.outputs
        return operator.outputs[0]


class Model:
    def __init__(self):
        self.entry = schema.ModelT(3, [], [], buffers=[schema.BufferT()], signatureDefs=[])
        self.main = Graph(self)

    def content(self):
        builder = flatbuffers.Builder()
        builder.Finish(self.entry.Pack(builder), file_identifier=b"TFL3")
        return bytes(builder.Output())


def window(height, width, stride=1, padding=VALID, activation="NONE"):
    stride_h, stride_w = np.broadcast_to(stride, 2).tolist()
    fused = getattr(schema.ActivationFunctionType, activation)
    return schema.Pool2DOptionsT(padding, stride_w, stride_h, width, height, fused)


def example():
    model = Model()
    graph, scale = model.main, {"dtype": "int8", "scale": 0.0625, "zero_point": -16}
    x = graph.input("image", [1, 24, 24, 8], **scale)
    y = graph.tensor("stem/max_pool", [1, 12, 12, 8], **scale)
    x = graph.op("MAX_POOL_2D", [x], y, window(3, 3, 2, SAME))
    y = graph.tensor("block/average_pool", [1, 6, 6, 8], **scale)
    x = graph.op("AVERAGE_POOL_2D", [x], y, window(3, 3, 2, SAME, "RELU6"))
    y = graph.tensor("head/mean", [1, 8], "int8", 6 / 255, -128)
    graph.op("MEAN", [x, graph.constant([1, 2])], y, schema.ReducerOptionsT(False))
    return model


if __name__ == "__main__":
    sys.stdout.buffer.write(example().content())

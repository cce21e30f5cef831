"""LiteRT (TensorFlow Lite), with a one-operator flatbuffer for each case."""

import importlib.metadata
from typing import Any

import flatbuffers
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from ..case import Case, Tensor
from ..protocol import Backend, Unsupported, choose, runtime_call

KERNELS = {
    "xnnpack": OpResolverType.BUILTIN,  # what an application gets unless it asks otherwise
    "builtin": OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    "reference": OpResolverType.BUILTIN_REF,
}
NO_KERNEL = ("not currently supported",)
INT32 = range(-(2**31), 2**31)
SCHEMA_VERSION = 3


def member(enumeration: Any, name: str) -> int:
    if not name.isupper() or not hasattr(enumeration, name):
        raise Unsupported(f"the schema's {enumeration.__name__} has no {name}")
    return int(getattr(enumeration, name))


def int32(value: int) -> int:
    if not isinstance(value, int) or value not in INT32:
        raise Unsupported(f"the schema holds 32-bit integers, and {value} is not one")
    return value


def tensor_entry(name: str, like: Tensor, shape: tuple[int, ...]) -> Any:
    entry = schema.TensorT()
    entry.name, entry.shape = name, [int32(size) for size in shape]
    entry.type = member(schema.TensorType, like.dtype.upper())
    if like.scale is not None:
        entry.quantization = schema.QuantizationParametersT()
        entry.quantization.scale = [like.scale]
        entry.quantization.zeroPoint = [like.zero_point or 0]
    return entry


def pool_options(case: Case) -> Any:
    """An attribute that is left out keeps the schema's default."""
    given = case.attributes
    options = schema.Pool2DOptionsT()
    options.padding = member(schema.Padding, given.get("padding", "SAME"))
    options.strideH = int32(given.get("stride_h", 0))
    options.strideW = int32(given.get("stride_w", 0))
    options.filterHeight = int32(given.get("filter_height", 0))
    options.filterWidth = int32(given.get("filter_width", 0))
    activation = given.get("fused_activation_function", "NONE")
    options.fusedActivationFunction = member(schema.ActivationFunctionType, activation)
    return options


def model_of(case: Case, output_shape: tuple[int, ...]) -> bytes:
    code = schema.OperatorCodeT()
    code.builtinCode = code.deprecatedBuiltinCode = member(schema.BuiltinOperator, case.op)

    operator = schema.OperatorT()
    operator.inputs, operator.outputs = [0], [1]
    operator.builtinOptionsType = schema.BuiltinOptions.Pool2DOptions
    operator.builtinOptions = pool_options(case)

    x = case.inputs[0]
    graph = schema.SubGraphT()
    graph.tensors = [tensor_entry("x", x, x.shape), tensor_entry("y", x, output_shape)]
    graph.inputs, graph.outputs, graph.operators = [0], [1], [operator]

    model = schema.ModelT()
    model.version = SCHEMA_VERSION
    model.operatorCodes, model.subgraphs, model.buffers = [code], [graph], [schema.BufferT()]
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def prepared(model: bytes, kernels: OpResolverType) -> Interpreter:
    with runtime_call(*NO_KERNEL):
        interpreter = Interpreter(
            model_content=model, num_threads=1, experimental_op_resolver_type=kernels
        )
        interpreter.allocate_tensors()
    return interpreter


class LiteRt(Backend):
    dialects = ("tflite",)

    def __init__(self, *, kernels: str = "xnnpack"):
        self.version = importlib.metadata.version("ai-edge-litert")
        self.kernels = choose("kernels", kernels, KERNELS)
        self.profile = {"flushes_subnormals": kernels == "xnnpack"}

    def run(self, case: Case) -> list[Tensor]:
        if not case.op.endswith("_POOL_2D") or len(case.inputs) != 1 or case.outputs != 1:
            raise Unsupported("the adapter builds pooling operators of one input and one output")
        x = case.inputs[0]
        # A converted model states its output's shape, and delegates trust it. The built-in
        # kernels work it out, so they are asked first.
        sizer = prepared(model_of(case, (1, 1, 1, 1)), KERNELS["builtin"])
        shape = tuple(int(size) for size in sizer.get_output_details()[0]["shape"])
        if case.shape_only:
            return [Tensor(x.dtype, shape, None, x.scale, x.zero_point)]
        interpreter = prepared(model_of(case, shape), self.kernels)
        with runtime_call(*NO_KERNEL):
            interpreter.set_tensor(0, x.array)
            interpreter.invoke()
        try:
            y = interpreter.get_tensor(1)
        except ValueError as error:
            raise Unsupported(f"the Python interface cannot return the output: {error}") from error
        return [Tensor(x.dtype, y.shape, y, x.scale, x.zero_point)]

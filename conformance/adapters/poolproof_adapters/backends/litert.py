"""LiteRT (TensorFlow Lite), with a one-operator flatbuffer for each case."""

import importlib.metadata
from typing import Any

import flatbuffers
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from ..case import Case, Tensor
from ..protocol import Backend, Unsupported, choose, integers, passes_on, runtime_call
from ..source import Code, Script, call, literal

KERNELS = {
    "xnnpack": OpResolverType.BUILTIN,  # what an application gets unless it asks otherwise
    "builtin": OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    "reference": OpResolverType.BUILTIN_REF,
}
NO_KERNEL = ("not currently supported",)
SIZES = ("stride_h", "stride_w", "filter_height", "filter_width")
SCHEMA_VERSION = 3


def member(enumeration: Any, name: object) -> int:
    if not isinstance(name, str) or not name.isupper() or not hasattr(enumeration, name):
        raise Unsupported(f"the schema's {enumeration.__name__} has no {name}")
    return int(getattr(enumeration, name))


def tensor_entry(name: str, like: Tensor, shape: tuple[int, ...]) -> Any:
    entry = schema.TensorT()
    entry.name, entry.shape = name, integers(list(shape), 32)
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
    sizes = integers([given.get(name, 0) for name in SIZES], 32)
    options.strideH, options.strideW, options.filterHeight, options.filterWidth = sizes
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


def write_loader(case: Case, script: Script) -> None:
    """Defines load(), which does what model_of and prepared do."""
    x, given = case.inputs[0], case.attributes
    fields = vars(pool_options(case)) | {
        "padding": Code(f"schema.Padding.{given.get('padding', 'SAME')}"),
        "fusedActivationFunction": Code(
            f"schema.ActivationFunctionType.{given.get('fused_activation_function', 'NONE')}"
        ),
    }
    entry = {"type": Code(f"schema.TensorType.{x.dtype.upper()}")}
    if x.scale is not None:
        entry["quantization"] = call(
            "schema.QuantizationParametersT", scale=[x.scale], zeroPoint=[x.zero_point or 0]
        )
    script.prepare(
        "import flatbuffers",
        "from ai_edge_litert import interpreter as lite, schema_py_generated as schema",
        f"code = schema.BuiltinOperator.{case.op}",
        f"options = {call('schema.Pool2DOptionsT', **fields)}",
        "operator = schema.OperatorT(0, [0], [1], schema.BuiltinOptions.Pool2DOptions, options)",
        "def load(y_shape, kernels):",
        f"    tensors = [{call('schema.TensorT', Code('shape'), **entry)}"
        f" for shape in ({literal(x.shape)}, y_shape)]",
        "    graph = schema.SubGraphT(tensors, [0], [1], [operator])",
        "    builder = flatbuffers.Builder()",
        f"    builder.Finish(schema.ModelT({SCHEMA_VERSION}, "
        "[schema.OperatorCodeT(code, builtinCode=code)], [graph], "
        'buffers=[schema.BufferT()]).Pack(builder), b"TFL3")',
        "    net = lite.Interpreter(model_content=bytes(builder.Output()), num_threads=1, "
        "experimental_op_resolver_type=kernels)",
        "    return net.allocate_tensors() or net",
    )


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
        if not case.op.endswith("_POOL_2D"):
            raise Unsupported("the adapter builds only pooling operators")
        passes_on(case, *SIZES, "padding", "fused_activation_function")
        x = case.inputs[0]
        # A converted model states its output's shape, and delegates trust it. The built-in
        # kernels work it out, so they are asked first.
        sizer = prepared(model_of(case, (1, 1, 1, 1)), KERNELS["builtin"])
        shape = tuple(int(size) for size in sizer.get_output_details()[0]["shape"])
        if case.shape_only:
            return [Tensor(x.dtype, shape, None, x.scale, x.zero_point)]
        interpreter = prepared(model_of(case, shape), self.kernels)
        values = x.array
        with runtime_call(*NO_KERNEL):
            interpreter.set_tensor(0, values)
            interpreter.invoke()
        try:
            y = interpreter.get_tensor(1)
        except ValueError as error:
            raise Unsupported(f"the Python interface cannot return the output: {error}") from error
        return [Tensor(x.dtype, y.shape, y, x.scale, x.zero_point)]

    def write(self, case: Case, script: Script) -> None:
        script.arrays(case.inputs)
        write_loader(case, script)
        sizer = f"load([1, 1, 1, 1], lite.OpResolverType.{KERNELS['builtin'].name})"
        script.call(f'shape = {sizer}.get_output_details()[0]["shape"].tolist()')
        if case.shape_only:
            script.reading.append(f'actual = [["{case.inputs[0].dtype}", shape]]')
            return
        script.call(
            f"net = load(shape, lite.OpResolverType.{self.kernels.name})",
            "net.set_tensor(0, x0)",
            "net.invoke()",
        )
        script.read_arrays("[net.get_tensor(1)]")

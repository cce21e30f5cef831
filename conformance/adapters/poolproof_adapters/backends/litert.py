"""LiteRT (TensorFlow Lite), with a one-operator flatbuffer for each case."""

import importlib.metadata

from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from .. import tflite_model
from ..case import Case, Tensor
from ..protocol import Backend, Unsupported, choose, runtime_call
from ..source import Script

KERNELS = {
    "xnnpack": OpResolverType.BUILTIN,  # what an application gets unless it asks otherwise
    "builtin": OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    "reference": OpResolverType.BUILTIN_REF,
}
NO_KERNEL = ("not currently supported",)


def prepared(case: Case, output_shape: tuple[int, ...], kernels: OpResolverType) -> Interpreter:
    model = tflite_model.model_of(schema, case, output_shape)
    with runtime_call(*NO_KERNEL):
        interpreter = Interpreter(
            model_content=model, num_threads=1, experimental_op_resolver_type=kernels
        )
        interpreter.allocate_tensors()
    return interpreter


class LiteRt(Backend):
    dialects = ("tflite",)
    features = ("output_quantization",)

    def __init__(self, *, kernels: str = "xnnpack"):
        self.version = importlib.metadata.version("ai-edge-litert")
        self.kernels = choose("kernels", kernels, KERNELS)
        self.profile = {"flushes_subnormals": kernels == "xnnpack"}

    def run(self, case: Case) -> list[Tensor]:
        x, quantization = case.inputs[0], tflite_model.output_quantization(case) or ()
        # A converted model states its output's shape, and delegates trust it. The built-in
        # kernels work it out, so they are asked first.
        sizer = prepared(case, (1, 1, 1, 1), KERNELS["builtin"])
        shape = tuple(int(size) for size in sizer.get_output_details()[0]["shape"])
        if case.shape_only:
            return [Tensor(x.dtype, shape, None, *quantization)]
        interpreter = prepared(case, shape, self.kernels)
        values = x.array
        with runtime_call(*NO_KERNEL):
            interpreter.set_tensor(tflite_model.INPUT, values)
            interpreter.invoke()
        try:
            y = interpreter.get_tensor(tflite_model.OUTPUT)
        except ValueError as error:
            raise Unsupported(f"the Python interface cannot return the output: {error}") from error
        return [Tensor(x.dtype, y.shape, y, *quantization)]

    def write(self, case: Case, script: Script) -> None:
        script.arrays(case.inputs)
        tflite_model.write_builder(schema, case, script)
        script.prepare(
            "from ai_edge_litert import interpreter as lite, schema_py_generated as schema",
            "def load(y_shape, kernels):",
            "    net = lite.Interpreter(model_content=build(y_shape), num_threads=1, "
            "experimental_op_resolver_type=kernels)",
            "    return net.allocate_tensors() or net",
        )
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

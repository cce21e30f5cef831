"""TensorFlow Lite Micro's reference kernels, through its Python interpreter."""

import importlib.metadata
import math

from tflite_micro import runtime
from tflite_micro.tensorflow.lite.micro.python import schema_py_generated as schema

from .. import tflite_model
from ..case import Case, Tensor
from ..protocol import Backend, Unsupported, runtime_call
from ..source import Script

# It logs why it has no kernel for a type, and raises the error that it has for any failure.
TYPES = ("float32", "int8", "int16")
LEAST_ARENA = 1 << 16  # bytes


def stated_shape(case: Case) -> tuple[int, ...]:
    """The output's shape as a converter writes it. The interpreter takes it on trust."""
    shape, given = case.inputs[0].shape, case.attributes
    if case.op == "MEAN":
        axes = tflite_model.axes_of(case)
        if not all(-len(shape) <= axis < len(shape) for axis in axes):
            raise Unsupported("the output has no shape to state")
        reduced = {axis % len(shape) for axis in axes}
        kept = [i for i in range(len(shape)) if given.get("keep_dims") or i not in reduced]
        return tuple(1 if i in reduced else shape[i] for i in kept)
    stride_h, stride_w, *kernel = (given.get(name, 0) for name in tflite_model.SIZES)
    if len(shape) != 4 or min(stride_h, stride_w, *kernel) < 1:
        raise Unsupported("the output has no shape to state")
    height, width = kernel if given.get("padding") == "VALID" else (1, 1)
    rows, columns = (shape[1] - height) // stride_h + 1, (shape[2] - width) // stride_w + 1
    return shape[0], rows, columns, shape[3]


def arena_size(case: Case, output_shape: tuple[int, ...]) -> int:
    """Both tensors, and a 32-bit sum for each output."""
    return LEAST_ARENA + case.inputs[0].array.nbytes + 8 * math.prod(output_shape)


class TfliteMicro(Backend):
    dialects = ("tflite",)
    features = ("output_quantization",)

    def __init__(self) -> None:
        self.version = importlib.metadata.version("tflite-micro")
        self.profile = {"shape_inference": False, "validates": False}

    def run(self, case: Case) -> list[Tensor]:
        x = case.inputs[0]
        if case.shape_only:
            raise Unsupported("TFLite Micro takes each shape from the model")
        if x.dtype not in TYPES:
            raise Unsupported(f"TFLite Micro has no {x.dtype} kernels")
        tflite_model.options_of(schema, case)  # refuses what stated_shape could not read
        shape = stated_shape(case)
        if min(*x.shape, *shape, 1) < 1:
            raise Unsupported("the output has no shape to state")
        model, values = tflite_model.model_of(schema, case, shape), x.array
        arena = arena_size(case, shape)
        with runtime_call():
            interpreter = runtime.Interpreter.from_bytes(model, arena_size=arena)
            interpreter.set_input(values, 0)
            interpreter.invoke()
            y = interpreter.get_output(0)
        return [Tensor(x.dtype, y.shape, y, *tflite_model.output_quantization(case) or ())]

    def write(self, case: Case, script: Script) -> None:
        shape = stated_shape(case)
        script.arrays(case.inputs)
        tflite_model.write_builder(schema, case, script)
        script.prepare(
            "from tflite_micro import runtime",
            f"from {schema.__package__} import schema_py_generated as schema",
        )
        script.call(
            f"net = runtime.Interpreter.from_bytes(build({list(shape)}), "
            f"arena_size={arena_size(case, shape)})",
            "net.set_input(x0, 0)",
            "net.invoke()",
        )
        script.read_arrays("[net.get_output(0)]")

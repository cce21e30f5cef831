"""tinygrad's ONNX runner on the CPU, where it compiles each kernel with clang."""

import importlib.metadata
import os
import shutil

import onnx
from tinygrad import Context, Tensor
from tinygrad.nn.onnx import OnnxRunner

from ..case import Array
from .whole_model import WholeModel


def run_tinygrad(model: onnx.ModelProto, feeds: dict[str, Array]) -> list[Array]:
    with Context(DEV="CPU", CACHELEVEL=0, PARALLEL=0):
        runner = OnnxRunner(Tensor(model.SerializeToString(), device="PYTHON"))
        return [output.numpy() for output in runner(feeds).values()]


class Tinygrad(WholeModel):
    compute = run_tinygrad
    no_kernel = ("NotImplementedError",)
    lacks_types = ("bfloat16",)

    def __init__(self) -> None:
        super().__init__(importlib.metadata.version("tinygrad"))
        compiler = os.getenv("CC", "clang")
        if not shutil.which(compiler):
            raise FileNotFoundError(f"tinygrad's compiler, {compiler}, is not on the PATH")

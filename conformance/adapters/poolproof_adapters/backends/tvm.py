"""Apache TVM: its Relax importer, compiled by LLVM for the CPU."""

import onnx
import tvm
from tvm.relax.frontend.onnx import from_onnx

from ..case import Array
from .whole_model import WholeModel


def run_tvm(model: onnx.ModelProto, feeds: dict[str, Array]) -> list[Array]:
    machine = tvm.relax.VirtualMachine(tvm.compile(from_onnx(model), "llvm"), tvm.cpu())
    result = machine["main"](*map(tvm.runtime.tensor, feeds.values()))
    return [output.numpy() for output in (result if len(model.graph.output) > 1 else [result])]


class Tvm(WholeModel):
    compute = run_tvm
    no_kernel = (
        "NotImplemented",
        "Missing outputs during conversion",  # MaxPool's indices
        "power only applies to float",  # and not to bfloat16
    )

    def __init__(self) -> None:
        super().__init__(tvm.__version__)

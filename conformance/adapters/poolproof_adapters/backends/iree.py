"""IREE: the steps of iree-import-onnx, then iree-compile for this CPU."""

import importlib.metadata
import re
import signal

import iree.compiler
import iree.runtime
import onnx
from iree.compiler.extras.onnx_importer import ModelInfo, NodeImporter

from ..case import Array, Case, Tensor
from ..protocol import Crashed, Rejected, Unsupported
from ..source import Script
from .whole_model import WholeModel

COMPILER_FAILURE = re.compile(r"Error code: (-?\d+) Diagnostics:(.*)Invoked with:")


def run_iree(model: onnx.ModelProto, feeds: dict[str, Array]) -> list[Array]:
    onnx.checker.check_model(model)
    info = ModelInfo(onnx.shape_inference.infer_shapes(model, data_prop=True))
    module = info.create_module(iree.compiler.ir.Context()).operation
    NodeImporter.define_function(info.main_graph, module).import_all()
    flags = ["--iree-llvmcpu-target-cpu=host", "--iree-input-demote-f64-to-f32=false"]
    binary = iree.compiler.compile_str(str(module), target_backends=["llvm-cpu"], extra_args=flags)
    function = iree.runtime.load_vm_flatbuffer(binary, driver="local-sync")[model.graph.name]
    result = function(*feeds.values())
    outputs = [output.to_host() for output in (result if len(model.graph.output) > 1 else [result])]
    # IREE's integers have no sign, and Python is given them as signed.
    return [y.view(feeds["x0"].dtype) if y.dtype in ("int8", "int16") else y for y in outputs]


class Iree(WholeModel):
    compute = run_iree
    no_kernel = ("failed to legalize operation 'torch.",)

    def __init__(self) -> None:
        super().__init__(importlib.metadata.version("iree-base-compiler"))

    def run(self, case: Case) -> list[Tensor]:
        try:
            return super().run(case)
        except (Rejected, Unsupported) as refusal:
            failure = COMPILER_FAILURE.search(str(refusal))
            if not failure:
                raise
            status, said = int(failure[1]), failure[2].strip()
            if status >= 0:
                raise type(refusal)(f"iree-compile: {said}") from refusal
            how = f"signal {-status} ({signal.strsignal(-status)})"
            raise Crashed(f"iree-compile was killed by {how}; it said: {said}") from refusal

    def write(self, case: Case, script: Script) -> None:
        super().write(case, script)
        script.crash_words = "Error code: -"

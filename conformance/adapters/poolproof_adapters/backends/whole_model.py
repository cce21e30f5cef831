"""What the runtimes share that take an ONNX model and its inputs in one call."""

import ast
import inspect
import re
import sys
from collections.abc import Callable
from typing import ClassVar

import onnx

from .. import onnx_model, onnx_script
from ..case import Array, Case, Tensor
from ..protocol import Backend, Rejected, Unsupported, runtime_call
from ..source import Script

Compute = Callable[[onnx.ModelProto, dict[str, Array]], list[Array]]


def write_function(compute: Compute, script: Script) -> None:
    """Its own source, less the annotations, with those of its module's imports that it uses."""
    _, *body = inspect.getsource(compute).splitlines()
    used = {*compute.__code__.co_names, *re.findall(r"\w+(?=[.(])", "\n".join(body))}
    for node in ast.parse(inspect.getsource(sys.modules[compute.__module__])).body:
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            node.names = [a for a in node.names if (a.asname or a.name).split(".")[0] in used]
            script.prepare(*[ast.unparse(node)] * bool(node.names))
    script.prepare("", f"def {compute.__name__}(model, feeds):", *body)


class WholeModel(Backend):
    """`compute` holds calls of the runtime and nothing else, since what it raises is a refusal."""

    dialects = ("onnx",)
    features = ("output_quantization",)
    compute: ClassVar[Compute]
    no_kernel: ClassVar[tuple[str, ...]]
    lacks_types: ClassVar[tuple[str, ...]] = ()  # those that its Python interface cannot carry

    def __init__(self, version: str):
        self.version = version
        self.profile = {"shape_inference": False}

    def run(self, case: Case) -> list[Tensor]:
        if case.shape_only:
            raise Unsupported("the adapter does not ask for shapes alone")
        for tensor in case.inputs:
            if tensor.dtype in self.lacks_types:
                raise Unsupported(f"the Python interface cannot carry {tensor.dtype}")
        model, feeds = onnx_model.ranked_model_of(case), onnx_model.feeds(case)
        try:
            with runtime_call(*self.no_kernel):
                outputs = type(self).compute(model, feeds)
        except Rejected as refusal:
            if isinstance(refusal.__cause__, OSError):  # a full disk says nothing of the runtime
                raise refusal.__cause__ from None
            raise
        return [Tensor.of(output) for output in outputs]

    def write(self, case: Case, script: Script) -> None:
        compute = type(self).compute
        onnx_script.write_model(case, onnx_model.ranked_model_of(case), script)
        write_function(compute, script)
        script.call(f"results = {compute.__name__}(model, {onnx_script.named_feeds(case)})")
        script.read_arrays("results")

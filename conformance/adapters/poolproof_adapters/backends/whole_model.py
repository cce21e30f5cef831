"""What the runtimes share that take an ONNX model and its inputs in one call."""

from collections.abc import Callable
from typing import ClassVar

import onnx

from .. import onnx_model
from ..case import Array, Case, Tensor
from ..protocol import Backend, Rejected, Unsupported, runtime_call

Compute = Callable[[onnx.ModelProto, dict[str, Array]], list[Array]]


class WholeModel(Backend):
    """`compute` holds calls of the runtime and nothing else, since what it raises is a refusal."""

    dialects = ("onnx",)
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

"""ONNX Runtime, with a session for each case."""

import onnxruntime

from .. import onnx_model
from ..case import Case, Tensor
from ..protocol import Backend, choose, runtime_call
from .shapes import inferred

LEVEL = onnxruntime.GraphOptimizationLevel
OPTIMIZATIONS = {"all": LEVEL.ORT_ENABLE_ALL, "none": LEVEL.ORT_DISABLE_ALL}
NO_KERNEL = (
    "NOT_IMPLEMENTED",
    "is under development",  # an opset newer than the runtime
    "Unsupported pooling size",
    "InsertedPrecisionFreeCast",  # float16 is computed between casts, which old opsets lack
)
FATAL_ONLY = 4


class OnnxRuntime(Backend):
    dialects = ("onnx",)

    def __init__(self, *, provider: str = "CPUExecutionProvider", optimization: str = "all"):
        self.version = onnxruntime.__version__
        available = {name: name for name in onnxruntime.get_available_providers()}
        self.provider = choose("provider", provider, available)
        self.options = onnxruntime.SessionOptions()
        self.options.graph_optimization_level = choose("optimization", optimization, OPTIMIZATIONS)
        self.options.intra_op_num_threads = 1
        self.options.log_severity_level = FATAL_ONLY
        onnxruntime.set_default_logger_severity(FATAL_ONLY)
        self.no_kernel: tuple[str, ...] = NO_KERNEL
        if provider != "CPUExecutionProvider":
            # Otherwise the CPU would answer, and take the credit, wherever the provider declines.
            self.options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
            self.no_kernel += ("fallback to CPU EP",)

    def run(self, case: Case) -> list[Tensor]:
        model = onnx_model.model_of(case).SerializeToString()
        with runtime_call(*self.no_kernel):
            session = onnxruntime.InferenceSession(
                model, self.options, [self.provider], enable_fallback=False
            )
        if case.shape_only:
            dtypes = [case.inputs[0].dtype, "int64"]
            return [
                inferred(d, o.shape) for d, o in zip(dtypes, session.get_outputs(), strict=False)
            ]
        feeds = onnx_model.feeds(case)
        with runtime_call(*self.no_kernel):
            outputs = session.run(None, feeds)
        return [Tensor.of(output) for output in outputs]

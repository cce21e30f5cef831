"""ONNX Runtime, with a session for each case."""

import onnxruntime

from .. import onnx_model, onnx_script
from ..case import Case, Tensor
from ..protocol import Backend, choose, runtime_call
from ..source import Script, literal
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
NO_FALLBACK = "session.disable_cpu_ep_fallback"


class OnnxRuntime(Backend):
    dialects = ("onnx", "onnxruntime")
    features = ("output_quantization",)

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
            self.options.add_session_config_entry(NO_FALLBACK, "1")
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

    def write(self, case: Case, script: Script) -> None:
        onnx_script.write_model(case, onnx_model.model_of(case), script)
        script.before_runtime.append('os.environ["ORT_DISABLE_TELEMETRY"] = "1"')
        script.prepare("import os", "import onnxruntime as ort", "options = ort.SessionOptions()")
        script.prepare(f"options.intra_op_num_threads = {self.options.intra_op_num_threads}")
        if (level := self.options.graph_optimization_level) != LEVEL.ORT_ENABLE_ALL:
            script.prepare(
                f"options.graph_optimization_level = ort.GraphOptimizationLevel.{level.name}"
            )
        if self.provider != "CPUExecutionProvider":
            script.prepare(f'options.add_session_config_entry("{NO_FALLBACK}", "1")')
        script.call(
            "session = ort.InferenceSession(model.SerializeToString(), options, "
            f"{literal([self.provider])}, enable_fallback=False)"
        )
        if case.shape_only:
            dtypes = literal([case.inputs[0].dtype, "int64"][: case.outputs])
            script.read(f"zip({dtypes}, session.get_outputs())", "y[0]", "y[1].shape")
            return
        script.call(f"results = session.run(None, {onnx_script.named_feeds(case)})")
        script.read_arrays("results")

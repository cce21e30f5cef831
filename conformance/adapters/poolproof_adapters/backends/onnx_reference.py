"""ONNX's own Python evaluator, and its shape inference for shape-only cases."""

import warnings

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from .. import onnx_model, onnx_script
from ..case import Case, Tensor
from ..protocol import Backend, runtime_call
from ..source import Script
from .shapes import inferred

NO_KERNEL = ("NotImplementedError", "RuntimeImplementationError", "No implementation for operator")


class OnnxReference(Backend):
    dialects = ("onnx",)
    features = ("output_quantization",)

    def __init__(self) -> None:
        self.version = onnx.__version__
        self.profile = {"validates": False}
        warnings.simplefilter("ignore", RuntimeWarning)  # NumPy's, about NaN and empty windows

    def run(self, case: Case) -> list[Tensor]:
        model = onnx_model.model_of(case)
        if case.shape_only:
            with runtime_call():
                model = onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
            return [
                inferred(
                    onnx_model.dtype_name(y.type.tensor_type.elem_type), onnx_model.sizes_of(y)
                )
                for y in model.graph.output
            ]
        feeds = onnx_model.feeds(case)
        with runtime_call(*NO_KERNEL):
            outputs = ReferenceEvaluator(model).run(None, feeds)
        return [Tensor.of(np.asarray(output)) for output in outputs]

    def write(self, case: Case, script: Script) -> None:
        onnx_script.write_model(case, onnx_model.model_of(case), script)
        if case.shape_only:
            script.prepare("from onnx.shape_inference import infer_shapes")
            script.call("model = infer_shapes(model, check_type=True, strict_mode=True)")
            script.read(
                "[output.type.tensor_type for output in model.graph.output]",
                "helper.tensor_dtype_to_np_dtype(y.elem_type).name",
                "[axis.dim_value for axis in y.shape.dim]",
            )
            return
        script.prepare("from onnx.reference import ReferenceEvaluator")
        feeds = onnx_script.named_feeds(case)
        script.call(f"results = ReferenceEvaluator(model).run(None, {feeds})")
        script.read_arrays("map(np.asarray, results)")

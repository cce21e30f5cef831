"""OpenCV's dnn module, through its ONNX importer."""

from typing import Any

import cv2
import numpy as np

from .. import onnx_model, onnx_script
from ..case import Array, Case, Tensor
from ..protocol import Backend, Unsupported, runtime_call
from ..source import Script, literal

NO_KERNEL = (
    "(-213:",  # Error::StsNotImplemented
    "Can't create layer",
    "the model cannot be loaded by the DNN engine",
    "only 4D (N,C,H,W) inputs supported",
)


def as_tensor(values: Array) -> Any:
    """A plain array's third axis would be read as an image's colours."""
    mat: Any = cv2.Mat
    return mat(values, wrap_channels=False)


class OpenCv(Backend):
    dialects = ("onnx",)
    features = ("output_quantization",)

    def __init__(self) -> None:
        self.version = cv2.__version__
        self.profile = {"validates": False, "flushes_subnormals": True}
        cv2.setNumThreads(1)

    def run(self, case: Case) -> list[Tensor]:
        if case.shape_only:
            raise Unsupported("the adapter does not ask OpenCV for shapes")
        if case.inputs[0].dtype != "float32" and not case.output_quantization:
            raise Unsupported("the adapter gives OpenCV float32 alone, or a quantised graph")
        model = onnx_model.model_of(case)
        serialised = np.frombuffer(model.SerializeToString(), np.uint8)
        feeds = {name: as_tensor(values) for name, values in onnx_model.feeds(case).items()}
        wanted = [output.name for output in model.graph.output]
        with runtime_call(*NO_KERNEL):
            net = cv2.dnn.readNetFromONNX(serialised)
            for name, values in feeds.items():
                net.setInput(values, name)
            outputs = net.forward(wanted)
        return [Tensor.of(np.asarray(output)) for output in outputs]

    def write(self, case: Case, script: Script) -> None:
        model = onnx_model.model_of(case)
        onnx_script.write_model(case, model, script)
        script.prepare("import cv2", "cv2.setNumThreads(1)")
        script.call(
            "net = cv2.dnn.readNetFromONNX(np.frombuffer(model.SerializeToString(), np.uint8))",
            *(
                f'net.setInput(cv2.Mat({name}, wrap_channels=False), "{name}")'
                for name in onnx_model.feeds(case)
            ),
            f"results = net.forward({literal([y.name for y in model.graph.output])})",
        )
        script.read_arrays("map(np.asarray, results)")

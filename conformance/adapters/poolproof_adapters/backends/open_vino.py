"""OpenVINO: its own operations for the `openvino` dialect, and its ONNX front end for `onnx`."""

import io
from typing import Any

import numpy as np
import openvino
from openvino.opset1 import parameter
from openvino.utils.node_factory import NodeFactory

from .. import onnx_model, onnx_script
from ..case import Case, Tensor, numpy_dtype
from ..protocol import Backend, SetupError, Unsupported, required, runtime_call
from ..source import Code, Script, call, literal
from .shapes import inferred

TYPES = {
    "float16": openvino.Type.f16,
    "bfloat16": openvino.Type.bf16,
    "float32": openvino.Type.f32,
    "float64": openvino.Type.f64,
    "int8": openvino.Type.i8,
    "uint8": openvino.Type.u8,
    "int16": openvino.Type.i16,
    "uint16": openvino.Type.u16,
    "int32": openvino.Type.i32,
    "int64": openvino.Type.i64,
}
NO_KERNEL = (
    "No conversion rule found",
    "Not Implemented",
    "Unsupported operation of type",
    "only supports",
)
# Limits of OpenVINO's own operations, which a valid ONNX node may exceed.
NO_CONVERSION = ("Expected a 3D, 4D or 5D tensor", "Col2Im '", "must be a 1D input of shape [2]")
DEFAULT_OPSET = 14
MANDATORY = {
    "MaxPool": ("kernel",),
    "AvgPool": ("kernel", "exclude-pad"),
    "ROIPooling": ("pooled_h", "pooled_w", "spatial_scale"),
    "PSROIPooling": ("output_dim", "spatial_scale"),
}


def dtype_name(element: Any) -> str:
    return next(name for name, known in TYPES.items() if known == element)


def specified_defaults(case: Case, opset: int) -> dict[str, Any]:
    """The optional attributes of the operation specification; the node factory has no defaults."""
    axes = len(case.inputs[0].shape) - 2
    pooling = {"strides": [1] * axes, "pads_begin": [0] * axes, "pads_end": [0] * axes}
    pooling_modes = {"rounding_type": "floor", "auto_pad": "explicit"}
    if case.op == "MaxPool" and opset >= 8:
        indices = {"dilations": [1] * axes, "index_element_type": "i64", "axis": 0}
        return {**pooling, **pooling_modes, **indices}
    if case.op == "AvgPool" and opset >= 16:
        return {**pooling, **pooling_modes, "dilations": [1] * axes}
    if case.op in ("MaxPool", "AvgPool"):
        return {**pooling, **pooling_modes}
    if case.op == "ROIPooling":
        return {"method": "max"}
    if case.op == "PSROIPooling":
        return {"group_size": 1, "mode": "average", "spatial_bins_x": 1, "spatial_bins_y": 1}
    raise Unsupported(f"the adapter does not build {case.op}")


def node_arguments(case: Case) -> tuple[str, dict[str, Any]]:
    """The opset's name, and the attributes."""
    opset = DEFAULT_OPSET if case.opset is None else case.opset
    attributes = specified_defaults(case, opset) | case.attributes
    required(case, *MANDATORY[case.op])
    if "pooled_h" in attributes and "pooled_w" in attributes:
        size = [attributes.pop("pooled_h"), attributes.pop("pooled_w")]
        attributes |= {"output_size": size, "output_roi": size}
    if "spatial_scale" in attributes:
        attributes["spatial_scale"] = float(attributes["spatial_scale"])
    if attributes.get("exclude-pad") in (0, 1):
        attributes["exclude-pad"] = bool(attributes["exclude-pad"])
    return f"opset{opset}", attributes


def native_model(case: Case) -> Any:
    opset, attributes = node_arguments(case)
    inputs = [parameter(list(x.shape), TYPES[x.dtype]) for x in case.inputs]
    with runtime_call(*NO_KERNEL):
        outputs = NodeFactory(opset).create(case.op, list(inputs), attributes).outputs()
    if len(outputs) < case.outputs:
        raise Unsupported(f"{case.op} has no second output to ask for")
    return openvino.Model(outputs[: case.outputs], inputs)


def type_source(dtype: str) -> Code:
    return Code(f"ov.Type.{TYPES[dtype].get_type_name()}")


def write_native_model(case: Case, script: Script) -> None:
    opset, attributes = node_arguments(case)
    inputs = [call("parameter", x.shape, type_source(x.dtype)) for x in case.inputs]
    script.arrays(case.inputs)
    script.prepare(
        "from openvino.opset1 import parameter",
        "from openvino.utils.node_factory import NodeFactory",
        f"inputs = {literal(inputs)}",
        f"attributes = {literal(attributes)}",
    )
    script.call(
        f'node = NodeFactory("{opset}").create({literal(case.op)}, list(inputs), attributes)',
        f"model = ov.Model(node.outputs()[:{case.outputs}], inputs)",
    )


def fed_source(name: str, values: Any) -> str:
    if not values.size:
        return call("ov.Tensor", type_source(values.dtype.name), values.shape)
    if values.dtype.name == "bfloat16":
        return f"ov.Tensor({name}.view(np.float16), ov.Shape({name}.shape), ov.Type.bf16)"
    return f"ov.Tensor({name})"


def fed(values: Any) -> Any:
    tensor = openvino.Tensor(TYPES[values.dtype.name], list(values.shape))
    if values.size:
        tensor.data[...] = values.view(tensor.data.dtype)  # it shows bfloat16 as float16
    return tensor


def fetched(tensor: Any) -> Tensor:
    dtype = numpy_dtype(dtype_name(tensor.element_type))
    raw = tensor.data.tobytes() if tensor.size else b""
    return Tensor.of(np.frombuffer(raw, dtype).reshape(tuple(tensor.shape)))


class OpenVino(Backend):
    dialects = ("openvino", "onnx")
    features = ("output_quantization",)

    def __init__(self, *, device: str = "CPU"):
        self.version = openvino.get_version().partition("-")[0]
        self.core = openvino.Core()
        self.device = device
        # By default a device may compute in a narrower type than the model's.
        self.settings: dict[str, Any] = {"EXECUTION_MODE_HINT": "ACCURACY"}
        if device == "CPU":
            self.settings |= {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
        elif device.partition(".")[0] not in {
            d.partition(".")[0] for d in self.core.available_devices
        }:
            known = ", ".join(self.core.available_devices)
            raise SetupError(f"device is '{device}'; it must be one of: {known}")

    def imported_model(self, case: Case) -> Any:
        serialised = io.BytesIO(onnx_model.model_of(case).SerializeToString())
        with runtime_call(*NO_KERNEL, *NO_CONVERSION):
            return self.core.read_model(serialised)

    def run(self, case: Case) -> list[Tensor]:
        if case.inputs[0].dtype == "float64":
            raise Unsupported("OpenVINO's devices compute float64 models in float32")
        if missing := [x.dtype for x in case.inputs if x.dtype not in TYPES]:
            raise Unsupported(f"the adapter does not pass {missing[0]}")
        native = case.dialect == "openvino"
        model = native_model(case) if native else self.imported_model(case)
        if case.shape_only:
            return [
                inferred(
                    dtype_name(y.element_type),
                    [size.get_length() if size.is_static else None for size in y.partial_shape],
                )
                for y in model.outputs
            ]
        values = [x.array for x in case.inputs] if native else onnx_model.feeds(case).values()
        with runtime_call(*NO_KERNEL):
            compiled = self.core.compile_model(model, self.device, self.settings)
            request = compiled.create_infer_request()
        for position, array in enumerate(values):
            request.set_input_tensor(position, fed(array))
        with runtime_call(*NO_KERNEL):
            request.infer()
        return [fetched(tensor) for tensor in request.output_tensors]

    def write(self, case: Case, script: Script) -> None:
        script.before_runtime.append('sys.modules["openvino.tools.ovc"] = None  # no telemetry')
        script.prepare("import sys", "import openvino as ov")
        if case.dialect == "openvino":
            write_native_model(case, script)
        else:
            onnx_script.write_model(case, onnx_model.model_of(case), script)
            script.prepare("import io")
            script.call("model = ov.Core().read_model(io.BytesIO(model.SerializeToString()))")
        first = case.inputs[0].dtype
        is_bfloat16 = f"y.element_type == {type_source(first)}"
        if case.shape_only:
            dtype = "y.element_type.to_dtype().name"
            dtype = f'"{first}" if {is_bfloat16} else {dtype}' if first == "bfloat16" else dtype
            script.read("model.outputs", dtype, "[size.get_length() for size in y.partial_shape]")
            return
        feeds = {f"x{i}": x.array for i, x in enumerate(case.inputs)}
        feeds = feeds if case.dialect == "openvino" else onnx_model.feeds(case)
        compiled = call("ov.Core().compile_model", Code("model"), self.device, self.settings)
        script.call(
            f"request = {compiled}.create_infer_request()",
            *(
                f"request.set_input_tensor({position}, {fed_source(*feed)})"
                for position, feed in enumerate(feeds.items())
            ),
            "request.infer()",
        )
        data = f"y.data.view(bfloat16) if {is_bfloat16} else " * (first == "bfloat16") + "y.data"
        script.read_arrays(f"[{data} for y in request.output_tensors]")

"""PyTorch and torchvision. Shape-only cases run on the meta device."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch
import torchvision

from ..case import Case, Tensor, numpy_dtype
from ..protocol import Backend, SetupError, Unsupported, choose, runtime_call

NO_KERNEL = ("NotImplementedError", "not implemented for")
MEMORY_FORMATS = {
    "contiguous": {},
    "channels_last": {4: torch.channels_last, 5: torch.channels_last_3d},
}

Call = Callable[..., Any]


def is_pooling(name: str) -> bool:
    return "pool" in name or "roi_align" in name or name in ("fold", "unfold")


def by_schema(operator: Any) -> Call:
    """Dispatcher operators may take a tensor after a number, so tensors go in by name too."""
    arguments = operator._schema.arguments
    names = [each.name for each in arguments if isinstance(each.type, torch.TensorType)]
    absent = {each.name: None for each in arguments if isinstance(each.type, torch.OptionalType)}

    def call(*tensors: torch.Tensor, **attributes: Any) -> Any:
        return operator(**dict(zip(names, tensors, strict=True)), **absent | attributes)

    return call


def with_second_output(op: str) -> Call:
    """torchvision.ops drops the argmax or channel map; the dispatcher's operator returns it."""

    def call(
        x: torch.Tensor,
        boxes: torch.Tensor,
        output_size: Any,
        spatial_scale: float = 1,
        **rest: Any,
    ) -> Any:
        getattr(torchvision.ops, op)(x, boxes, output_size, spatial_scale, **rest)  # its checks
        height, width = [output_size] * 2 if isinstance(output_size, int) else output_size
        if op == "ps_roi_align":
            rest.setdefault("sampling_ratio", -1)
        return getattr(torch.ops.torchvision, op)(x, boxes, spatial_scale, height, width, **rest)

    return call


def function_for(case: Case) -> Call:
    vision = case.dialect == "torchvision"
    is_gradient = case.op.endswith("_backward")
    home: Any
    if is_gradient:
        home = torch.ops.torchvision if vision else torch.ops.aten
    else:
        home = torchvision.ops if vision else torch.nn.functional
    if not is_pooling(case.op) or not hasattr(home, case.op):
        raise Unsupported(f"{case.dialect} has no operator {case.op}")
    function: Call = getattr(home, case.op)
    if is_gradient:
        return by_schema(getattr(home, case.op).default)
    return with_second_output(case.op) if vision and case.outputs == 2 else function


def tensor_of(result: torch.Tensor) -> Tensor:
    if result.is_quantized:
        stored = tensor_of(result.int_repr())
        return replace(stored, scale=result.q_scale(), zero_point=result.q_zero_point())
    dtype = str(result.dtype).removeprefix("torch.")
    if result.is_meta:
        return Tensor(dtype, tuple(result.shape))
    # Through bytes, because NumPy alone has no bfloat16.
    flat = torch.empty(result.numel(), dtype=result.dtype).copy_(result.reshape(-1))
    values = flat.view(torch.uint8).numpy().view(numpy_dtype(dtype))
    return Tensor.of(values.reshape(result.shape))


class PyTorch(Backend):
    dialects = ("pytorch", "torchvision")

    def __init__(self, *, device: str = "cpu", memory_format: str = "contiguous"):
        self.version = f"{torch.__version__}, torchvision {torchvision.__version__}"
        self.formats = choose("memory_format", memory_format, MEMORY_FORMATS)
        try:
            self.device = torch.device(device)
            torch.zeros(1, device=self.device).cpu()
        except Exception as error:  # its type depends on the device and on the build
            raise SetupError(f"cannot use the device '{device}': {error}") from error
        warnings.simplefilter("ignore")

    def place(self, tensor: Tensor, case: Case) -> torch.Tensor:
        dtype = getattr(torch, tensor.dtype)
        if case.shape_only:
            return torch.empty(tensor.shape, dtype=dtype, device="meta")
        if tensor.values is None or tensor.values.size == 0:  # a gradient reads only self's shape
            placed = torch.zeros(tensor.shape, dtype=dtype)
        else:
            raw = torch.from_numpy(tensor.values.reshape(-1).view("uint8"))
            placed = raw.view(dtype).reshape(tensor.shape)
        if tensor.scale is not None:
            placed = torch._make_per_tensor_quantized_tensor(
                placed, tensor.scale, tensor.zero_point or 0
            )
        memory_format = self.formats.get(len(tensor.shape), torch.contiguous_format)
        if "3d" in case.op and len(tensor.shape) == 4:  # an unbatched volume, not a batch of images
            memory_format = torch.contiguous_format
        return placed.to(self.device).contiguous(memory_format=memory_format)

    def run(self, case: Case) -> list[Tensor]:
        function = function_for(case)
        attributes = dict(case.attributes)
        if case.dialect == "pytorch" and case.outputs == 2:
            attributes["return_indices"] = True
        try:
            tensors = [self.place(tensor, case) for tensor in case.inputs]
        except (RuntimeError, TypeError) as error:
            raise Unsupported(f"the input cannot be put on the device: {error}") from error
        with runtime_call(*NO_KERNEL):
            results = function(*tensors, **attributes)
        return [tensor_of(r) for r in (results if isinstance(results, tuple) else [results])]

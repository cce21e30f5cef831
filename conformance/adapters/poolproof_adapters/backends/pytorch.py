"""PyTorch and torchvision. Shape-only cases run on the meta device."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any

import torch
import torchvision

from ..case import Case, Json, Tensor, numpy_dtype
from ..protocol import Backend, SetupError, Unsupported, choose, runtime_call
from ..source import Code, Script, call, literal

NO_KERNEL = ("NotImplementedError", "not implemented for")
MEMORY_FORMATS = {
    "contiguous": {},
    "channels_last": {4: torch.channels_last, 5: torch.channels_last_3d},
}
FLAGS = ("aligned", "ceil_mode", "count_include_pad", "return_indices")
# A gradient's schema has none, so they are those of its forward operator.
DEFAULTS = {
    "stride": [],
    "padding": 0,
    "dilation": 1,
    "ceil_mode": False,
    "count_include_pad": True,
    "divisor_override": None,
    "spatial_scale": 1,
    "sampling_ratio": -1,
    "aligned": False,
}


def resolved(path: str) -> Any:
    package, _, name = path.partition(".")
    return attrgetter(name)({"torch": torch, "torchvision": torchvision}[package])


@dataclass
class Call:
    """One of the runtime's own functions with its arguments, which are tensors or their names."""

    function: str  # from its package on
    arguments: list[Any]
    named: Json

    def bound(self) -> Callable[[], Any]:
        return partial(resolved(self.function), *self.arguments, **self.named)

    def source(self) -> Code:
        return call(self.function, *self.arguments, **self.named)


def is_pooling(name: str) -> bool:
    return "pool" in name or "roi_align" in name or name in ("fold", "unfold")


def by_schema(function: str, tensors: list[Any], attributes: Json) -> Call:
    """Dispatcher operators may take a tensor after a number, so tensors go in by name too."""
    arguments = resolved(function)._schema.arguments
    names = [each.name for each in arguments if isinstance(each.type, torch.TensorType)]
    if len(tensors) > len(names):
        raise Unsupported("the operator has no place for so many inputs")
    absent = {each.name: DEFAULTS[each.name] for each in arguments if each.name in DEFAULTS}
    return Call(function, [], dict(zip(names, tensors, strict=False)) | absent | attributes)


def with_second_output(op: str, tensors: list[Any], attributes: Json) -> Call:
    """torchvision.ops drops the argmax or channel map; the dispatcher's operator returns it."""
    rest = ({"sampling_ratio": -1} if op == "ps_roi_align" else {}) | attributes
    size, scale = rest.pop("output_size"), rest.pop("spatial_scale", 1)
    height, width = [size] * 2 if isinstance(size, int) else size[:2]
    return Call(f"torch.ops.torchvision.{op}", [*tensors, scale, height, width], rest)


def calls_for(case: Case, tensors: list[Any]) -> Iterator[Call]:
    """The last gives the outputs. One before it is made for its checks."""
    vision = case.dialect == "torchvision"
    is_gradient = case.op.endswith("_backward")
    if is_gradient:
        home = "torch.ops.torchvision" if vision else "torch.ops.aten"
    else:
        home = "torchvision.ops" if vision else "torch.nn.functional"
    if not is_pooling(case.op) or not hasattr(resolved(home), case.op):
        raise Unsupported(f"{case.dialect} has no operator {case.op}")
    attributes = {
        name: bool(value) if name in FLAGS and value in (0, 1) else value
        for name, value in case.attributes.items()
    }
    if not vision and case.outputs == 2:
        attributes["return_indices"] = True
    if is_gradient:
        yield by_schema(f"{home}.{case.op}.default", tensors, attributes)
        return
    if case.op == "roi_align" and case.outputs == 2:
        raise Unsupported("roi_align has no second output to ask for")
    yield Call(f"{home}.{case.op}", tensors, attributes)
    if vision and case.outputs == 2:
        yield with_second_output(case.op, tensors, attributes)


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
        if case.shape_only and tensor.scale is not None:
            raise Unsupported("the meta device has no quantised tensors")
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
        return placed.to(self.device).contiguous(memory_format=self.memory_format(tensor, case))

    def memory_format(self, tensor: Tensor, case: Case) -> Any:
        if "3d" in case.op and len(tensor.shape) == 4:  # an unbatched volume, not a batch of images
            return torch.contiguous_format
        # Some gradients read indices as their forward operator leaves them, which is contiguous.
        if tensor is not case.inputs[0] and "float" not in tensor.dtype:
            return torch.contiguous_format
        return self.formats.get(len(tensor.shape), torch.contiguous_format)

    def placed_source(self, tensor: Tensor, values: Code, case: Case) -> str:
        dtype = Code(f"torch.{tensor.dtype}")
        if case.shape_only:
            return call("torch.empty", tensor.shape, dtype=dtype, device="meta")
        source: str = call("torch.zeros", tensor.shape, dtype=dtype)
        if tensor.values is not None and tensor.values.size:
            source = f"{call('torch.tensor', values, dtype=dtype)}.reshape({literal(tensor.shape)})"
        if tensor.scale is not None:
            quantise = "torch._make_per_tensor_quantized_tensor"
            source = call(quantise, Code(source), tensor.scale, tensor.zero_point or 0)
        if self.device.type != "cpu":
            source += call(".to", str(self.device))
        if (memory_format := self.memory_format(tensor, case)) != torch.contiguous_format:
            source += f".contiguous(memory_format={memory_format})"
        return source

    def run(self, case: Case) -> list[Tensor]:
        try:
            tensors = [self.place(tensor, case) for tensor in case.inputs]
        except (RuntimeError, TypeError) as error:
            raise Unsupported(f"the input cannot be put on the device: {error}") from error
        for each in calls_for(case, tensors):
            bound = each.bound()
            with runtime_call(*NO_KERNEL):
                results = bound()
        return [tensor_of(r) for r in (results if isinstance(results, tuple) else [results])]

    def write(self, case: Case, script: Script) -> None:
        script.prepare("import torch", *["import torchvision"] * (case.dialect == "torchvision"))
        script.prepare(f"torch.set_num_threads({torch.get_num_threads()})")
        names = [Code(f"x{i}") for i in range(len(case.inputs))]
        for name, tensor, values in zip(names, case.inputs, script.values, strict=False):
            script.prepare(f"{name} = {self.placed_source(tensor, values, case)}")
        script.call(*(f"result = {each.source()}" for each in calls_for(case, names)))
        results = "result" if case.outputs > 1 else "[result]"
        if case.inputs[0].scale is not None:
            results = f"[y.int_repr() if y.is_quantized else y for y in {results}]"
        values_read = None if case.shape_only else "y.flatten().tolist()"
        script.read(results, 'str(y.dtype).removeprefix("torch.")', "list(y.shape)", values_read)

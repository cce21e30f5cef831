"""Cases and tensors as they appear in JSON Lines; docs/cases.md has the format."""

import base64
import importlib
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Json = dict[str, Any]


def numpy_dtype(name: str) -> np.dtype[Any]:
    if name.startswith(("bfloat", "float8")):
        # It teaches NumPy the name. On demand, so that adapters without the type need not have it.
        importlib.import_module("ml_dtypes")
    return np.dtype(name)


class Quantization(NamedTuple):
    scale: float
    zero_point: int


@dataclass(frozen=True)
class Tensor:
    dtype: str
    shape: tuple[int, ...]
    values: Array | None = None
    scale: float | None = None
    zero_point: int | None = None

    @staticmethod
    def of(values: Array) -> "Tensor":
        return Tensor(values.dtype.name, values.shape, values)

    @staticmethod
    def from_json(source: Json) -> "Tensor":
        dtype, shape = numpy_dtype(source["dtype"]), tuple(source["shape"])
        values: Array | None = None
        if "bytes" in source:
            raw = bytearray(base64.b64decode(source["bytes"], validate=True))
            values = np.frombuffer(raw, dtype).reshape(shape)
        elif "data" in source:
            numbers = [float(item) if isinstance(item, str) else item for item in source["data"]]
            values = np.array(numbers, dtype).reshape(shape)
        return Tensor(source["dtype"], shape, values, source.get("scale"), source.get("zero_point"))

    def to_json(self) -> Json:
        written: Json = {"dtype": self.dtype, "shape": [int(size) for size in self.shape]}
        if self.values is not None:
            written["bytes"] = base64.b64encode(self.values.tobytes()).decode()
        if self.scale is not None:
            written |= {"scale": self.scale, "zero_point": self.zero_point or 0}
        return written

    @property
    def quantization(self) -> Quantization | None:
        return None if self.scale is None else Quantization(self.scale, int(self.zero_point or 0))

    @property
    def array(self) -> Array:
        if self.values is None:
            raise ValueError(f"the {self.dtype} tensor of shape {list(self.shape)} has no values")
        return self.values


def plain(value: Any) -> Any:
    """The format lets 2.0 stand for an integer, which a runtime would refuse."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) <= 2**53
    return int(value) if is_whole else value


def given_inputs(source: Json) -> int:
    """How many inputs a case has, less the nulls at the end."""
    return max((i + 1 for i, tensor in enumerate(source["inputs"]) if tensor), default=0)


@dataclass(frozen=True)
class Case:
    id: str
    dialect: str
    op: str
    opset: int | None
    attributes: Json
    inputs: list[Tensor]
    outputs: int = 1
    output_quantization: Quantization | None = None

    @staticmethod
    def from_json(source: Json) -> "Case":
        inputs = [Tensor.from_json(tensor) for tensor in source["inputs"][: given_inputs(source)]]
        if not inputs:
            raise ValueError("it has no inputs")
        attributes = source.get("attributes", {}).items()
        output = source.get("output_quantization")
        return Case(
            id=source["id"],
            dialect=source["dialect"],
            op=source["op"],
            opset=source.get("opset"),
            attributes={name: plain(value) for name, value in attributes if value is not None},
            inputs=inputs,
            outputs=source.get("outputs", 1),
            output_quantization=(
                Quantization(output["scale"], int(output.get("zero_point") or 0))
                if output
                else None
            ),
        )

    def to_json(self) -> Json:
        written: Json = {"id": self.id, "dialect": self.dialect, "op": self.op}
        if self.opset is not None:
            written["opset"] = self.opset
        if self.output_quantization:
            written["output_quantization"] = self.output_quantization._asdict()
        inputs = [tensor.to_json() for tensor in self.inputs]
        return written | {"attributes": self.attributes, "outputs": self.outputs, "inputs": inputs}

    @property
    def shape_only(self) -> bool:
        return self.inputs[0].values is None

"""Sonos's tract, with its optimiser."""

import os
import tempfile

import onnx
import tract

from ..case import Array
from .whole_model import WholeModel


def run_tract(model: onnx.ModelProto, feeds: dict[str, Array]) -> list[Array]:
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        onnx.save(model, file.name)
        runnable = tract.onnx().load(file.name).into_model().into_runnable()
    return [output.to_numpy() for output in runnable.run(list(feeds.values()))]


class Tract(WholeModel):
    compute = run_tract
    no_kernel = ("Unimplemented(", "16, accessed as I32")  # DequantizeLinear has no 16 bits
    lacks_types = ("bfloat16",)

    def __init__(self) -> None:
        super().__init__(tract.version())
        os.environ["RUST_BACKTRACE"] = "0"  # or each error holds one, which is slow to make

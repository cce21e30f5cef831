"""The adapters by name. Imports no runtime, so that it can say which one is missing."""

import importlib
import inspect
import os
import shlex
import sys
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .protocol import Backend


class Adapter(NamedTuple):
    module: str
    class_name: str
    pip_packages: str


ADAPTERS = {
    "onnxruntime": Adapter("onnx_runtime", "OnnxRuntime", "onnx onnxruntime"),
    "onnx-reference": Adapter("onnx_reference", "OnnxReference", "onnx"),
    "opencv": Adapter("opencv", "OpenCv", "onnx opencv-python-headless"),
    "openvino": Adapter("open_vino", "OpenVino", "onnx openvino"),
    "pytorch": Adapter("pytorch", "PyTorch", "ml_dtypes torch torchvision"),
    "litert": Adapter("litert", "LiteRt", "ai-edge-litert"),
    "onednn": Adapter("onednn", "OneDnn", "ml_dtypes numpy"),
    "darknet": Adapter("darknet", "Darknet", "numpy"),
    "tosa": Adapter("tosa", "Tosa", "tosa-tools"),
}
ONNX_CLASS_PREFIX = "onnx:"
ONNX_CLASS = Adapter("onnx_class", "OnnxClass", "onnx")


def find(name: str) -> Adapter | None:
    return ONNX_CLASS if name.startswith(ONNX_CLASS_PREFIX) else ADAPTERS.get(name)


def install_hint(error: ImportError, pip_packages: str) -> str:
    command = f"{shlex.quote(sys.executable)} -m pip install {pip_packages}"
    return f"{error}\nInstall what is missing with: {command}"


def keep_runtimes_offline() -> None:
    """ONNX Runtime and OpenVINO's model converter otherwise report to their makers on import."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]


def start(name: str, adapter: Adapter, options: dict[str, str]) -> "Backend":
    """Raises ImportError if the runtime is missing, and SetupError for a bad option."""
    from .protocol import SetupError

    keep_runtimes_offline()
    # Most cases are tiny, and `--jobs` already runs one adapter a core.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    module = importlib.import_module(f".backends.{adapter.module}", __package__)
    backend_class = getattr(module, adapter.class_name)
    parameters = inspect.signature(backend_class).parameters.values()
    known = [option.name for option in parameters if option.kind is option.KEYWORD_ONLY]
    for option in options:
        if option not in known:
            raise SetupError(f"no option '{option}'; the options are: {', '.join(known) or 'none'}")
    target = [name.removeprefix(ONNX_CLASS_PREFIX)] if adapter is ONNX_CLASS else []
    backend: Backend = backend_class(*target, **options)
    return backend

"""The adapters by name. Imports no runtime, so that it can say which one is missing."""

import inspect
import os
import pkgutil
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .protocol import Backend


class Adapter(NamedTuple):
    class_path: str
    packages: list[str]

    @property
    def pip_packages(self) -> str:
        return " ".join(word.partition("==")[0] for word in self.packages if ":" not in word)

    @property
    def debian_packages(self) -> str:
        return " ".join(word[4:] for word in self.packages if word.startswith("apt:"))

    @property
    def is_slow(self) -> bool:
        return "check:slow" in self.packages


def read_adapters() -> dict[str, Adapter]:
    lines = Path(__file__).with_name("adapters.txt").read_text().splitlines()
    rows = (line.partition("#")[0].split() for line in lines)
    return {name: Adapter(path, packages) for name, path, *packages in filter(None, rows)}


ADAPTERS = read_adapters()
ONNX_CLASS_PREFIX = "onnx:"
ONNX_CLASS = ADAPTERS.pop(ONNX_CLASS_PREFIX)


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
    backend_class = pkgutil.resolve_name(f"{__package__}.backends.{adapter.class_path}")
    parameters = inspect.signature(backend_class).parameters.values()
    known = [option.name for option in parameters if option.kind is option.KEYWORD_ONLY]
    for option in options:
        if option not in known:
            raise SetupError(f"no option '{option}'; the options are: {', '.join(known) or 'none'}")
    target = [name.removeprefix(ONNX_CLASS_PREFIX)] if adapter is ONNX_CLASS else []
    try:
        backend: Backend = backend_class(*target, **options)
    except OSError as error:
        if not adapter.debian_packages:
            raise
        hint = f"On Debian 12: apt-get install {adapter.debian_packages}"
        raise SetupError(f"{error}\n{hint}") from error
    return backend

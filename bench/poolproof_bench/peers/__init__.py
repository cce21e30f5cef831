"""Each module has VERSIONS, and contenders(), which yields every way to run a problem."""

import importlib
from types import ModuleType

from ..problem import BenchError

FROM_PYPI = "install the Python peers with: pip install -r bench/requirements.txt"
REMEDIES = {
    "onednn": "`make bench` installs it with micromamba; or give it ONEDNN=PREFIX",
    "xnnpack": "install it with: apt-get install libxnnpack0 libpthreadpool0",
    "onnx_runtime": FROM_PYPI,
    "pytorch": FROM_PYPI,
    "open_vino": FROM_PYPI,
}


def load(name: str) -> ModuleType:
    try:
        return importlib.import_module(f"{__name__}.{name}")
    except (ImportError, OSError) as error:
        raise BenchError(f"the peer {name} is missing ({error}); {REMEDIES[name]}") from error

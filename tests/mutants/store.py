"""Results, each under a digest of all that it depends on, so that a run can be resumed."""

import hashlib
import tempfile
from pathlib import Path


def digest(*parts: str | bytes) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def get(self, key: str) -> str | None:
        path = self.folder / key
        return path.read_text(encoding="utf-8") if path.exists() else None

    def put(self, key: str, result: str) -> str:
        with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False) as part:
            part.write(result)
        Path(part.name).replace(self.folder / key)
        return result

"""Places in files, and the files' digests."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Place:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def relative(path: str, root: Path) -> str:
    """A path outside `root` stays absolute."""
    resolved, root = Path(path).resolve(), root.resolve()
    return (resolved.relative_to(root) if resolved.is_relative_to(root) else resolved).as_posix()


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8", errors="replace").removesuffix("\n").split("\n")


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def checksums(root: Path, names: Iterable[str]) -> str:
    """In the form that `sha256sum --check` reads."""
    return "".join(f"{digest(root / name)}  {name}\n" for name in names)

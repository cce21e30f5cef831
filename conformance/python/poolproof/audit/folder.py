"""The folder appears whole or not at all, and replaces nothing but an audit as it was written."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..program import CouldNotRun
from .files import checksums

MANIFEST, SUMMARY = "SHA256SUMS", "audit.json"


def _manifest(folder: Path) -> bytes:
    paths = (path for path in folder.rglob("*") if not path.is_dir() and path != folder / MANIFEST)
    return os.fsencode(checksums(folder, sorted(str(path.relative_to(folder)) for path in paths)))


def _is_replaceable(folder: Path) -> bool:
    if (folder / SUMMARY).is_file() and (folder / MANIFEST).is_file():
        return (folder / MANIFEST).read_bytes() == _manifest(folder)
    return folder.is_dir() and not any(folder.iterdir())


def _check_replaceable(output: Path) -> None:
    if output.exists() and not _is_replaceable(output):
        raise CouldNotRun(
            f"{output} is in the way: it is not an empty folder, nor an audit as it was written"
        )


@contextmanager
def replacing(output: Path, inputs: Iterable[Path]) -> Iterator[tuple[Path, Path]]:
    """The folder to fill, and one for scratch. An earlier audit stays until this one is whole."""
    target = output.resolve()
    for each in (Path.cwd(), *inputs):
        if target.exists() and each.resolve().is_relative_to(target):
            raise CouldNotRun(f"--output {output} would be replaced, and {each} is in it")
    _check_replaceable(output)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = TemporaryDirectory(".part", f"{target.name}.", target.parent, True)
    except OSError as error:
        raise CouldNotRun(f"cannot write in {target.parent}: {error.strerror}") from None
    with temporary as name:
        scratch = Path(name)
        folder = scratch / "audit"
        folder.mkdir()
        yield folder, scratch
        (folder / MANIFEST).write_bytes(_manifest(folder))
        _check_replaceable(output)
        if target.exists():
            target.rename(scratch / "earlier")
        folder.rename(target)

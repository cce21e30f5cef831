"""The files that the evidence is about."""

from pathlib import Path

from poolproof.audit.files import checksums

FOLDERS = ("include", "src", "spec", "conformance", "tests", "coverage", "bench", "docs")
TOP_FILES = ("configure.ac", "Makefile.am", "README.md")
SUFFIXES = {".c", ".h", ".inc", ".def", ".mk", ".py", ".sh", ".ld", ".supp", ".md", ".txt", ".toml"}
SUFFIXES |= {".json", ".jsonl", ".awk"}


def _is_built(name: str) -> bool:
    """What a build inside the source tree leaves there."""
    if name.startswith("coverage/") and not name.startswith("coverage/evidence/"):
        return name.count("/") > 1 or name.endswith(".json")
    return name == "tests/docs/example.c" or "/." in name


def source_files(source: Path) -> list[str]:
    paths = [source / name for name in TOP_FILES]
    paths += [p for folder in FOLDERS for p in (source / folder).rglob("*") if p.suffix in SUFFIXES]
    names = (path.relative_to(source).as_posix() for path in paths if path.is_file())
    return sorted(name for name in names if not _is_built(name))


def write_stamp(source: Path, stamp: Path) -> None:
    """Touches the stamp only if something that a test could depend on has changed."""
    names = [
        name
        for name in source_files(source)
        if not name.endswith(".md") and not name.startswith(("coverage/", "bench/"))
    ]
    text = checksums(source, names)
    if not stamp.exists() or stamp.read_text() != text:
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_text(text)


def is_current(result: Path, *inputs: Path) -> bool:
    """Whether `result` exists and none of its inputs has changed since, as make would judge."""
    return result.exists() and all(
        each.exists() and each.stat().st_mtime_ns <= result.stat().st_mtime_ns for each in inputs
    )

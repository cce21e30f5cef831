"""The pages that walk a new user through, each followed from top to bottom in one shell."""

import re
import shlex
import sys

import pytest

# Ends each command's output with a form feed, and leaves its status for the next to print.
PRELUDE = 'exec 2>&1; next() { local status=$?; printf "\\f"; return $status; }'
EDIT = """
import pathlib, sys
old, new = sys.argv[1:]
files = (file for file in pathlib.Path().iterdir() if file.suffix in (".c", ".h", ".json"))
(file,) = (file for file in files if old in file.read_text())
file.write_text(file.read_text().replace(old, new))
"""


def blocks(poolproof, name):
    page = (poolproof.root / "docs" / name).read_text()
    return re.findall(r"^```(\w*)\n(.*?)^```$", page, re.S | re.M)


def steps(poolproof, name):
    """Each command of the page, with the output that it shows. A diff is an edit by hand."""
    for language, text in blocks(poolproof, name):
        if language == "console":
            yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M)
        elif language == "diff":
            old, new = re.fullmatch(r"-(.*)\n\+(.*)\n", text).groups()
            yield shlex.join([sys.executable, "-c", EDIT, old, new]), ""
        else:
            assert language == "c", f"nothing checks this block:\n{text}"


def pattern(shown):
    """On a line of its own, ... stands for any lines. Elsewhere it is any text of its line."""
    lines = (re.escape(line).replace(r"\.\.\.", ".*") + "\n" for line in shown.splitlines())
    return "".join("(?:.*\n)*" if line == ".*\n" else line for line in lines)


@pytest.mark.parametrize(
    ("name", "target"),
    [("tutorial.md", "host"), ("accelerators.md", "host"), ("accelerators.md", "cortex_m")],
)
def test_each_command_prints_what_the_page_shows(poolproof, name, target):
    # A clone after ./quickstart has built the program, which leaves it only the run to do.
    for folder in ("docs", "include"):
        (poolproof.folder / folder).symlink_to(poolproof.root / folder)
    (poolproof.folder / "build").mkdir()
    (poolproof.folder / "build/poolproof").symlink_to(poolproof.program)
    poolproof.write("quickstart", "#!/bin/sh", 'exec build/poolproof run "$@"')
    (poolproof.folder / "quickstart").chmod(0o755)

    page = [step for step in steps(poolproof, name) if target != "host" or "device" not in step[0]]
    assert page
    script = "\n".join([PRELUDE, *(f"{command}; next" for command, _ in page)])
    outputs = poolproof.call("bash", "-c", script).stdout.split("\f")[:-1]
    for (command, shown), printed in zip(page, outputs, strict=True):
        assert re.fullmatch(pattern(shown), printed), f"$ {command}\n{printed}"


def test_the_c_on_the_page_is_that_of_the_example(poolproof):
    files = (poolproof.root / "docs/examples/tutorial").iterdir()
    example = " ".join(word for file in files for word in file.read_text().split())
    excerpts = [text for language, text in blocks(poolproof, "tutorial.md") if language == "c"]
    assert excerpts
    for excerpt in excerpts:
        assert " ".join(excerpt.split()) in example

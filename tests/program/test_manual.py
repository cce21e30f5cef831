"""The man page and --help agree with the program."""

import re
from pathlib import Path

COMMANDS = ["generate", "eval", "verify", "explain", "run", "compare", "audit"]
OPTION = r"(?<![\w-])--[a-z][a-z-]*"


def man_page(poolproof):
    return (poolproof.root / "docs/poolproof.1").read_text().replace("\\-", "-")


def examples(text):
    return re.findall(r"^ *(poolproof .*)$", text, re.MULTILINE)


def run_in_shell(poolproof, lines):
    path = f"{Path(poolproof.program).parent}:/usr/bin:/bin"
    for line in lines:
        # Whole runs of a real runtime are the peers' tests.
        line = line.replace("--backend onnxruntime", "--backend ref --level smoke")
        done = poolproof.call("bash", "-o", "pipefail", "-c", line, PATH=path)
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


def test_the_man_page_has_every_option_and_no_other(poolproof):
    helps = "".join(poolproof(command, "--help-all").stdout for command in COMMANDS)
    assert set(re.findall(OPTION, man_page(poolproof))) == {*re.findall(OPTION, helps), "--version"}


def test_the_man_pages_examples_work(poolproof):
    lines = examples(man_page(poolproof).split(".SH EXAMPLES")[1])
    assert lines
    run_in_shell(poolproof, lines)


def test_each_commands_examples_work(poolproof):
    poolproof.write("claims.json", {"format": 1, "dialects": ["tosa"], "dtypes": ["int8"]})
    poolproof.write("kernel.c", (poolproof.root / "docs/examples/plugin.c").read_text())
    backend = poolproof.folder / "my-backend"
    backend.write_text("#!/bin/sh\nexec poolproof eval -\n")
    backend.chmod(0o755)
    for command in COMMANDS:
        lines = examples(poolproof(command, "--help").stdout.split("Examples:")[1])
        assert lines
        # Each goes on from the files of those before it.
        run_in_shell(poolproof, lines)

"""The public claims stay readable: public words only, and little to read for one operator."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(os.environ["SOURCE_DIR"]).resolve()
CLAIMS = sorted(
    path for path in SOURCE.glob("spec/**/*.h") if path.parent.name not in ("trusted", "caller")
)
DEFINITION = re.compile(
    r"^(?:/\*@)? *(?:predicate|type|logic [\w<> ]+?|#define) +(?:PP_NAME\()?(pp_\w+)", re.MULTILINE
)


def float32_text():
    """Each public file's text, as it is first included: float32 is the first type."""
    command = [*shlex.split(os.environ["CC"]), "-E", "-C", "-dD", "-Iinclude"]
    command.append("include/poolproof/poolproof.h")
    output = subprocess.run(command, cwd=SOURCE, check=True, capture_output=True, text=True).stdout
    pieces = re.split(r'^# \d+ "([^"]+)".*\n', output, flags=re.MULTILINE)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def definitions(pieces):
    """name -> (file, lines), without comments. A definition ends where the next one starts."""
    found = {}
    for file, text in pieces:
        for block in re.findall(r"/\*@.*?\*/|^#define pp_.*?$", text, re.DOTALL | re.MULTILINE):
            starts = list(DEFINITION.finditer(block))
            for start, after in zip(starts, [*starts[1:], None], strict=False):
                body = re.sub("//.*", "", block[start.start() : after and after.start()])
                lines = [line for line in body.splitlines() if line.strip()]
                found.setdefault(start[1].removesuffix("_f32"), (file, lines))
    return found


def reading(clause):
    """The files and lines that a reader of this postcondition needs, the shared clamp aside."""
    pieces = float32_text()
    known = definitions(pieces)
    del known["pp_clamps_to"]
    pattern = rf"^ *ensures {clause}:.*?(?=^ *ensures |\*/)"
    file, match = next(
        (file, match)
        for file, text in pieces
        if (match := re.search(pattern, text, re.DOTALL | re.MULTILINE))
    )
    needed = {clause: (file, match[0].splitlines())}
    waiting = [clause]
    while waiting:
        for word in re.findall(r"\bpp_\w+", "\n".join(needed[waiting.pop()][1])):
            name = re.sub("_f(32|64)$", "", word) if word not in known else word
            if name in known and name not in needed:
                needed[name] = known[name]
                waiting.append(name)
    return needed


@pytest.mark.parametrize("clause", ["maximum", "average", "col2im"])
def test_a_claim_takes_three_files_of_its_own_and_120_lines(clause):
    needed = reading(clause)
    files = {file for file, _ in needed.values()}
    lines = sum(len(lines) for _, lines in needed.values())
    print(f"{clause}: {len(needed) - 1} definitions, {lines} lines, in {sorted(files)}")
    assert "pp_offset" in needed
    assert len({Path(file).name for file in files} - {"terms.h", "numbers.h"}) <= 3
    assert lines <= 120


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda path: path.name)
def test_a_claim_is_short_and_holds_nothing_private(claim):
    text = claim.read_text()
    assert re.findall(r"\bppi_\w+|\bPPI_\w+|\blemma\b|\bassert\b", text) == []
    assert len(text.splitlines()) <= 120


def test_the_guide_quotes_the_claim():
    guide = (SOURCE / "docs/claims.md").read_text()
    declarations = SOURCE / "include/poolproof/typed/pool_forward.h"
    source = "".join("".join(path.read_text().split()) for path in [*CLAIMS, declarations])
    quotations = re.findall(r"```acsl\n(.*?)```", guide, re.DOTALL)
    assert quotations
    assert [text for text in quotations if "".join(text.split()) not in source] == []

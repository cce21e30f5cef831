"""The bound on the stack, on made-up disassembly."""

import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[1] / "firmware/stack.awk"
LEAF = {"leaf": ["push {r4, lr}", "pop {r4, pc}"]}


def bound(tmp_path, functions, sizes=""):
    """Of the function `entry`."""
    lines = []
    for name, body in functions.items():
        lines += [f"00008000 <{name}>:"]
        for instruction in body:
            code = "0000" if instruction == "movs r0, r0" else "b510"
            lines += ["\t".join(["    8000:", f"{code} ", *instruction.split(" ", 1)])]
    (tmp_path / "sizes").write_text(sizes)
    command = ["awk", "-v", "entries=entry", "-v", f"sizes={tmp_path / 'sizes'}", "-f", SCRIPT]
    return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (["push {r4, lr}", "sub sp, #16", "bl 8 <leaf>", "pop {r4, pc}"], "32 entry:24 leaf:8"),
        (["vpush {d8-d10}", "vpush {s16}", "b.w 8 <leaf>"], "36 entry:28 leaf:8"),
        (["str.w lr, [sp, #-8]!", "ldr.w pc, [sp], #8"], "8 entry:8"),
        (["bx lr", "nop", "movs r0, r0", ".word 0x1"], "0 entry:0"),
        (["eor.w r3, r3, #1"], "8 entry:0 leaf:8"),
        (["bxeq lr"], "8 entry:0 leaf:8"),
    ],
)
def test_frames_add_up_along_the_deepest_calls(tmp_path, body, expected):
    assert bound(tmp_path, {"entry": body} | LEAF).stdout.strip() == expected


@pytest.mark.parametrize(
    ("instruction", "sizes", "complaint"),
    [
        ("sub.w sp, sp, r3", "", "inner.isra.0 has a frame of unknown size"),
        ("nop", "a.c:1:1:inner.isra\t0\tdynamic\n", "inner.isra.0 has a dynamic frame"),
        ("sub sp, #8", "a.c:1:1:inner.isra\t16\tstatic\n", "of which only 8 were found"),
        ("blx r3", "", "has a call through a pointer"),
        ("mov pc, r3", "", "has a call through a pointer"),
        ("ldr.w pc, [r3]", "", "has a call through a pointer"),
        ("bl 8 <elsewhere>", "", "elsewhere is not in the image"),
        ("bl 8 <entry>", "", "entry is recursive"),
    ],
)
def test_what_cannot_be_bounded_fails(tmp_path, instruction, sizes, complaint):
    functions = {"entry": ["b.w 8 <inner.isra.0>"], "inner.isra.0": [instruction, "bx lr"]}
    done = bound(tmp_path, functions, sizes)
    assert (done.returncode, done.stdout) == (1, "")
    assert complaint in done.stderr

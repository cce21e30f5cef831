"""The mutation gate, on a source tree of one small file."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from mutants.mutations import Mutant, all_mutants, shuffled
from mutants.report import Result, as_entry, read_equivalents, summarise
from mutants.sources import Sources, Target
from mutants.store import Store
from mutants.unit_tests import UnitTests

ROOT = Path(__file__).parents[2]
UNIT = "src/small.c"
SMALL = """
#define ONLY_CLAIMED 7
#define STEP 2
enum rule { PP_OK, PP_RULE_A };
typedef struct { int h, w, pad_begin, pad_end, size[2]; } box;
int ppi_refuse(int rule, int value);

/*@ assigns \\nothing; ensures \\result == (a < 0 ? a : 0) && ONLY_CLAIMED > 0; */
int low(int a) { return a < 0 ? a : 0; }

int check(const box *b)
{
    //@ assert b->h - 1 < 3;
    if (b->h == b->pad_begin && !b->size[0])
        return ppi_refuse(PP_RULE_A, (5));
    return -STEP;
}

int half_f32(int a) { return a / STEP; }
int half_i8(int a) { return a / STEP; }

int count_down(int a)
{
    while (a != 0)
        a--;
    return a;
}
"""
TEST = """
int low(int), count_down(int);
int main(void) { return low(-3) != -3 || low(5) != 0 || count_down(3); }
"""


@pytest.fixture
def tree(tmp_path: Path) -> Path:
    root = tmp_path / "tree"
    for folder in ("spec/prove", "spec/trusted/recursion"):
        shutil.copytree(ROOT / folder, root / folder)
    (root / "include").mkdir()
    (root / "src").mkdir()
    (root / UNIT).write_text(SMALL)
    (root / "test.c").write_text(TEST + "int ppi_refuse(int a, int b) { return a + b; }")
    subprocess.run(["gcc", "-c", "test.c", UNIT], cwd=root, check=True)
    return root


def find(tree: Path, now: str) -> Mutant:
    return next(mutant for mutant in all_mutants(tree, [UNIT]) if now in mutant.now)


def test_code_is_mutated_and_annotations_are_not(tree: Path) -> None:
    mutants = [mutant for mutant in all_mutants(tree, [UNIT]) if mutant.function == "check"]
    changes = {(SMALL[m.start : m.end], m.replacement, m.in_refusal) for m in mutants}
    assert changes == {
        *(("h", "d", False), ("h", "w", False), ("pad_begin", "pad_end", False)),
        *(("0", "1", False), ("==", "!=", False), ("&&", "||", False)),
        *(("!", "", False), ("-", "", False)),
        *(("PP_RULE_A", "PP_OK", True), ("5", "4", True), ("5", "6", True)),
    }


def test_a_sample_follows_its_seed_and_survives_an_edit(tree: Path) -> None:
    def order(seed: int) -> list[tuple[str, ...]]:
        return [m.key for m in shuffled(all_mutants(tree, [UNIT]), seed) if m.function != "more"]

    before = order(1)
    (tree / UNIT).write_text("int more(void) { return 1; }\n" + SMALL)
    assert order(1) == before != order(2)


def test_what_is_proved_for_a_mutant(tree: Path, tmp_path: Path) -> None:
    sources = Sources(tree, tmp_path / "copy", [UNIT])

    def targets(now: str) -> list[Target] | None:
        mutant, root = find(tree, now), tmp_path / "planted"
        shutil.rmtree(root, ignore_errors=True)
        sources.plant(mutant, root)
        changed = sources.changed_code(mutant, root)
        return sources.targets(mutant, changed) if changed else None

    assert targets("a <= 0") == [Target(UNIT, ("low",))]
    in_turn = [("check", "half_f32"), ("half_i8",), ()]
    assert targets("STEP 3") == [Target(UNIT, functions) for functions in in_turn]
    assert targets("b->d") is None
    assert targets("ONLY_CLAIMED 8") is None
    assert (sources.root / UNIT).read_text() == SMALL


def test_an_endless_loop_fails_the_tests(tree: Path, tmp_path: Path) -> None:
    programs, store = [f"small {tree}/test.o"], Store(tmp_path / "store")
    tests = UnitTests("gcc", programs, f"{tree}/small.o", tmp_path / "tests", store)
    for code, expected in ((SMALL, ""), (SMALL.replace("a--", "a -= 0"), "small")):
        (tree / UNIT).write_text(code)
        assert tests.catch(tree, {UNIT: code}) == expected


def test_the_verdict(tree: Path) -> None:
    mutant = find(tree, "a <= 0")
    caught, survivor = [Result(mutant, goal="goal")] * 19, Result(mutant)
    refusal, listed = Result(replace(mutant, in_refusal=True)), Result(mutant, is_listed=True)
    lines, passes = summarise([*caught, survivor, refusal, listed], set())
    assert passes
    assert lines[-2:] == [
        "caught 19 of 20 (95.0%), apart from 1 listed as equivalent",
        "with the arguments of refusals, 19 of 21 (90.4%)",
    ]
    assert not summarise([*caught[1:], survivor], set())[1]
    assert not summarise([*caught, replace(listed, test="fails")], set())[1]
    assert not summarise([*caught, Result(mutant, trouble="stopped")], set())[1]
    assert not summarise(caught, {mutant.key})[1]
    assert not summarise([], set())[1]


def test_an_equivalent_needs_a_reason(tree: Path) -> None:
    mutant, path = find(tree, "a <= 0"), tree / "list.toml"
    path.write_text(as_entry(mutant))
    with pytest.raises(RuntimeError, match="lacks"):
        read_equivalents(path)
    path.write_text(as_entry(mutant).replace('""', '"Both arms give 0."'))
    assert read_equivalents(path) == {mutant.key}


def test_with_the_provers(tree: Path) -> None:
    def run(ensures: str) -> subprocess.CompletedProcess[str]:
        contract = f"/*@ requires a > -9; assigns \\nothing; ensures {ensures}; */"
        (tree / UNIT).write_text(f"{contract}\nint low(int a) {{ return a != -a; }}\n")
        options = ["--source=.", "--output=out", "--equivalents=list.toml", "--compiler=gcc"]
        return subprocess.run(
            [sys.executable, "-B", "-m", "mutants", *options, UNIT],
            cwd=tree,
            env=os.environ | {"PYTHONPATH": str(ROOT / "tests")},
            capture_output=True,
            text=True,
            check=False,
        )

    (tree / "list.toml").touch()
    assert "caught 2 of 2" in run("\\result == (a != 0 ? 1 : 0)").stdout
    weak = run("0 <= \\result")
    assert "+ int low(int a) { return a == -a; }" in weak.stdout and weak.returncode == 1
    assert "open without the mutation too" in run("\\result == 2").stdout

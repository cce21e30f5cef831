"""The coverage gate, the requirement check and the audit folder, each on a tiny made-up project."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).resolve().parents[2]
WHOLE = ("src/core", "src/pool", "src/roi", "src/columns", "src/unknown", "src/systems")
CODE = "/* TOY-ONE */\n/*@ assigns \\nothing; */\nint pp_f(int a)\n{\n    return a < 1 && a;\n}\n"
UNIT = "src/core/f.c"


class Project:
    def __init__(self, folder):
        self.source, self.build = folder / "source", folder / "build"
        self.build.mkdir()
        self.put("spec/toy.md", "- **TOY-ONE** It is <script>one</script>.\n")
        self.put("spec/proof.md", "# Proofs\n\n## What is trusted\n\n[Nothing](nowhere).\n")
        self.put("tests/toy.c", "/* TOY-ONE */\nTEST(is_one)\n{\n}\n")
        self.put("coverage/exclusions.toml", "")
        self.put("spec/only-tested.txt", "")
        for tool in ("prove", "provers", "check_source"):
            self.put(f"spec/prove/{tool}.sh", "")
        for folder in WHOLE:
            self.put(f"{folder}/f.c", CODE)

    def put(self, name, text, root=None):
        path = (root or self.source) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def result(self, name, text=""):
        self.put(name, text, self.build)

    def run(self, *words):
        trees = [f"--source={self.source}", f"--measured={self.source}"]
        return subprocess.run(
            [sys.executable, "-B", "-m", "evidence", *trees, *words],
            cwd=self.build,
            env=os.environ | {"PYTHONPATH": f"{ROOT}/coverage:{ROOT}/conformance/python"},
            capture_output=True,
            text=True,
        )

    def measure(self, line=1, branch=1, condition=True, fast=95, program=90, flags=""):
        """The first three say how much of src/core is covered; the next two are percentages."""
        records, files = [], []
        for folder in WHOLE:
            hits = (line, branch, condition) if folder == "src/core" else (1, 1, True)
            path = f"{self.source}/{folder}/f.c"
            records += [f"SF:{path}", f"DA:5,{hits[0]}", "BRDA:5,0,0,1", f"BRDA:5,0,1,{hits[1]}"]
            files.append({"filename": path, "mcdc_records": [[5, 1, 5, 9, 0, 5, [True, hits[2]]]]})
        for name, hit in (("src/fast/f", fast), ("src/fast/f_avx2", 0), ("conformance/f", program)):
            records.append(f"SF:{self.source}/{name}.c")
            records += [f"DA:{n},{int(n <= hit)}" for n in range(1, 101)]
        for name in ("lcov.info", "cases.info"):
            self.result(f"coverage/{name}", "\n".join(records))
        self.result("coverage/mcdc.json", json.dumps({"data": [{"files": files}]}))
        self.result("coverage/work/gcov/level", "smoke")
        self.result("coverage/work/gcov/cpuinfo", flags)
        return self.run("coverage")

    def exclude(self, entry):
        self.put("coverage/exclusions.toml", f"[[line]]\nfile = '{UNIT}'\n{entry}")

    def finish_every_run(self):
        self.run("stamp")
        self.measure()
        path = self.source / UNIT
        report = {"counts": {"pass": 1}, "suite": {"digest": "d"}}
        report["requirements"] = [{"id": "TOY-ONE", "counts": {"pass": 1}}]
        for name in ("html", "cases-html", "mcdc"):
            self.result(f"coverage/{name}/index.html")
        for name, text in {
            "gcov/flags": "",
            "threads/flags": "",
            "mcdc/flags": "",
            "gcov/tests/toy.trs": ":test-result: PASS",
            "gcov/src/f.ci": f'graph: {{ title: "{path}"\n'
            f'node: {{ title: "pp_f" label: "pp_f\\n{path}:3:5" }}',
            "cases.json": json.dumps(report),
            "cases.tsv": "a\tTOY-ONE",
            "audit-cases.passed": "",
            "prove-full.passed": "proved",
            "check-valgrind.passed": "no errors",
            "mutation.passed": "all 9 8 9\nFalse alarms: 0 of 3 legal backends",
        }.items():
            self.result(f"coverage/work/{name}", text)
        self.result(f"proof/{UNIT}.d", f"target: {path}")
        self.result(f"proof/{UNIT}.proved", f"proved  {UNIT}: 12 goals, reused from May")
        self.result(f"proof/{UNIT}.smoked", f"smoked  {UNIT}: 2 tests, 1 s")
        self.result("proof/src-core-f.c.command", "frama-c")
        self.result("proof/src-core-f.c.log")
        table = "directory\tfunction\tproperty kind\tstatus\n.\tpp_f\ttermination clause\tValid"
        self.result("proof/src-core-f.c.csv", table)

    def audit(self):
        self.run("stamp")
        options = ["--configuration=", "--flags=", "--compiler=cc"]
        return self.run("audit", f"--proved={UNIT}", *options)

    def page(self, name):
        return (self.build / "audit" / name).read_text()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("spec/more.md", "- **TOY-TWO** Untested.", "spec/more.md:1: no test cites TOY-TWO"),
        ("spec/more.md", "- **TOY-ONE** Again.", "TOY-ONE is defined twice"),
        ("docs/a.md", "\nSee TOY-NONE.", "docs/a.md:2: TOY-NONE is not defined"),
        ("tests/toy.c", "/* TOY-ONE, in a helper */", "no test cites TOY-ONE"),
        ("spec/toy.md", "", "defines no requirement"),
    ],
)
def test_a_broken_trace_fails(project, file, text, complaint):
    assert project.run("requirements").returncode == 0
    project.put(file, text)
    done = project.run("requirements")
    assert done.returncode == 1
    assert complaint in done.stdout


def test_coverage_passes_at_its_thresholds(project):
    done = project.measure()
    assert done.returncode == 0, done.stdout + done.stderr
    assert "f_avx2.c (all): Not run" in done.stdout


@pytest.mark.parametrize(
    ("gap", "complaint"),
    [
        ({"line": 0}, "src/core needs 100% of its lines"),
        ({"branch": 0}, "src/core needs 100% of its branches"),
        ({"branch": "-"}, "uncovered src/core/f.c:5: branches 0.1: return a < 1"),
        ({"condition": False}, "src/core needs 100% of its conditions"),
        ({"fast": 94}, "src/fast needs 95% of its lines: 94.0%"),
        ({"flags": "avx2"}, "src/fast needs 95% of its lines: 47.5%"),
        ({"program": 89}, "conformance needs 90% of its lines: 89.0%"),
    ],
)
def test_coverage_fails_just_below_them(project, gap, complaint):
    done = project.measure(**gap)
    assert done.returncode == 1
    assert complaint in done.stdout


def test_measuring_nothing_fails(project):
    project.measure()
    project.result("coverage/mcdc.json", '{"data": [{"files": []}]}')
    assert "conditions: none measured" in project.run("coverage").stdout


def test_an_exclusion_excuses_what_it_names_and_prints_its_reason(project):
    project.exclude("text = 'return'\nbranches = 1\nreason = 'Never negative.'")
    done = project.measure(branch=0)
    assert done.returncode == 0
    assert "src/core/f.c:5 (branches: 1): Never negative." in done.stdout
    assert "Never negative." in (project.build / "coverage/index.html").read_text()
    assert project.measure(branch=0, condition=False).returncode == 1
    assert "does not miss what it excludes" in project.measure().stdout


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ("text = 'return'\nbranches = 1", "needs a reason"),
        ("text = 'a'\nbranches = 1\nreason = 'r'", "does not name one line"),
    ],
)
def test_a_loose_exclusion_fails(project, entry, complaint):
    project.exclude(entry)
    done = project.measure(branch=0)
    assert done.returncode == 1
    assert complaint in done.stdout


def test_a_whole_audit_passes_and_every_link_leads_somewhere(project):
    project.finish_every_run()
    done = project.audit()
    assert done.returncode == 0, done.stdout + done.stderr
    assert "of 9 faults, smoke catches 8 and standard 9" in project.page("index.html")
    assert "1 results reused" in project.page("index.html")
    assert "12 goals, reused from May" in project.page("proofs.html")
    requirement = project.page("requirements/TOY-ONE.html")
    for words in ("&lt;script&gt;", "pp_f", "contract proved", "assigns", "is_one", "explain a"):
        assert words in requirement
    assert "TOY-ONE.html" in project.page(f"functions/{UNIT}-3.html")
    for page in (project.build / "audit").rglob("*.html"):
        for target in re.findall(r'href="([^"#]*)', page.read_text()):
            assert (page.parent / unquote(target)).is_file(), f"{page}: {target}"


def test_the_name_of_a_postcondition_cites_a_requirement(project):
    project.put(UNIT, CODE.replace("TOY-ONE", "f").replace("; */", "; ensures TOY_ONE: a; */"))
    project.finish_every_run()
    project.audit()
    assert "pp_f" in project.page("requirements/TOY-ONE.html")


@pytest.mark.parametrize(
    ("lost", "item"),
    [
        (f"proof/{UNIT}.proved", "Proofs"),
        (f"proof/{UNIT}.smoked", "Proofs"),
        ("coverage/work/prove-full.passed", "Proofs"),
        ("coverage/mcdc.json", "Coverage"),
        ("coverage/work/gcov/tests/toy.trs", "Requirements"),
        ("coverage/work/cases.json", "Conformance cases"),
        ("coverage/work/check-valgrind.passed", "Valgrind"),
        ("coverage/work/mutation.passed", "Mutation score"),
    ],
)
def test_what_is_missing_is_never_passed(project, lost, item):
    project.finish_every_run()
    (project.build / lost).unlink()
    done = project.audit()
    assert done.returncode == 1
    assert f"missing {item}:" in done.stdout
    assert "incomplete" in project.page("index.html")


def test_a_failed_run_is_shown(project):
    project.finish_every_run()
    project.result("coverage/work/check-valgrind.failed", "Invalid read of <4>")
    assert "failed  Valgrind" in project.audit().stdout
    assert "Invalid read of &lt;4&gt;" in project.page("check-valgrind.html")


def test_a_change_to_the_source_voids_every_result(project):
    project.finish_every_run()
    project.run("stamp")  # takes long enough for the file system's clock to move
    project.put(UNIT, CODE.replace("<", "<="))
    done = project.audit()
    assert done.returncode == 1
    assert [line.split()[0] for line in done.stdout.splitlines()[:-1]] == ["missing"] * 6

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
PROPERTIES = "directory\tfunction\tproperty kind\tstatus\tproperty\n"
DEVIATION = "[[deviation]]\nrule = '12.1'\nreason = 'It is <plain>.'\n"


class Project:
    def __init__(self, folder):
        self.source, self.build = folder / "source", folder / "build"
        self.build.mkdir()
        self.put("spec/toy.md", "- **TOY-ONE** It is <script>one</script>.\n")
        self.put("spec/proof.md", "# Proofs\n\n## What is trusted\n\n[Nothing](nowhere).\n")
        self.put("tests/toy.c", "/* TOY-ONE */\nTEST(is_one)\n{\n}\n")
        self.put("coverage/exclusions.toml", "")
        self.put("coverage/deviations.toml", DEVIATION)
        self.put("docs/assumptions.md", "# Assumptions of use\n\nPointers are *valid*.\n")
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

    def measure(
        self, line=1, branch=1, condition=True, fast=95, program=90, flags="", ran=(), seen=()
    ):
        """The first three say how much of src/core is covered; the next two are percentages. The
        last two have functions of src/core, each with its count, by gcov and by Clang."""
        records, files = [], []
        for folder in WHOLE:
            hits = (line, branch, condition) if folder == "src/core" else (1, 1, True)
            path = f"{self.source}/{folder}/f.c"
            records += [f"SF:{path}", f"DA:5,{hits[0]}", "BRDA:5,0,0,1", f"BRDA:5,0,1,{hits[1]}"]
            files.append({"filename": path, "mcdc_records": [[5, 1, 5, 9, 0, 5, [True, hits[2]]]]})
        for name, hit in (("src/fast/f", fast), ("src/fast/f_avx2", 0), ("conformance/f", program)):
            records.append(f"SF:{self.source}/{name}.c")
            records += [f"DA:{n},{int(n <= hit)}" for n in range(1, 101)]
        records.append(f"SF:{self.source}/{UNIT}")
        records += [f"FN:3,{name}\nFNDA:{count},{name}" for name, count in ran]
        functions = [
            {
                "name": name,
                "count": count,
                "filenames": [f"{self.source}/{UNIT}"],
                "regions": [[4, 1, 6, 2, count, 0, 0, 0]],
                "branches": [[5, 12, 5, 17, min(count, 1), max(count - 1, 0), 0, 0, 4]],
                "mcdc_records": [],
            }
            for name, count in seen
        ]
        for name in ("lcov.info", "cases.info"):
            self.result(f"coverage/{name}", "\n".join(records))
        self.result(
            "coverage/mcdc.json", json.dumps({"data": [{"files": files, "functions": functions}]})
        )
        self.result("coverage/work/gcov/level", "smoke")
        self.result("coverage/work/gcov/cpuinfo", flags)
        return self.run("coverage")

    def exclude(self, entry):
        self.put("coverage/exclusions.toml", f"[[line]]\nfile = '{UNIT}'\n{entry}")

    def find(self, *findings):
        """Each is an id of cppcheck's, and a line of UNIT or None."""
        errors = "".join(
            f'<error id="{name}" msg="It broke.">'
            + (f'<location file="{UNIT}" line="{line}"/>' if line else "")
            + "</error>"
            for name, line in findings
        )
        report = f'<results><cppcheck version="2.10"/><errors>{errors}</errors></results>'
        self.result("coverage/misra.xml", report)

    def finish_every_run(self, *postconditions):
        """Each of those is a function, a status and a clause."""
        self.run("stamp")
        self.measure()
        self.find(("misra-c2012-12.1", 5))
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
            "check-stack.passed": "pp_f 8\n1 entry points are bounded",
            "mutation.passed": "all 9 8 9\nFalse alarms: 0 of 3 legal backends",
        }.items():
            self.result(f"coverage/work/{name}", text)
        self.result(f"proof/{UNIT}.d", f"target: {path}")
        self.result(f"proof/{UNIT}.proved", f"proved  {UNIT}: 12 goals, reused from May")
        self.result(f"proof/{UNIT}.smoked", f"smoked  {UNIT}: 2 tests, 1 s")
        self.result("proof/src-core-f.c.command", "frama-c")
        self.result("proof/src-core-f.c.log")
        rows = [".\tpp_f\ttermination clause\tValid\t"]
        rows += [".\t{}\tpostcondition\t{}\t{}".format(*each) for each in postconditions]
        self.result("proof/src-core-f.c.csv", PROPERTIES + "\n".join(rows))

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
    project.result("coverage/mcdc.json", '{"data": [{"files": [], "functions": []}]}')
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


def test_each_element_type_has_its_own_figures_and_gaps(project):
    counts = [("pp_f_f32", 2), ("pp_f_f8e4m3", 1), ("inner_i8", 0), ("pp_g", 2)]
    done = project.measure(ran=counts, seen=counts)
    assert done.returncode == 0, done.stdout + done.stderr
    rows = {words[0]: words[2:7:2] for words in map(str.split, done.stdout.splitlines()) if words}
    assert rows["f32"] == rows["shared"] == ["(3/3)", "(1/1)", "(2/2)"]
    assert rows["f8e4m3"] == ["(3/3)", "(1/1)", "(1/2)"]
    assert rows["i8"] == ["(0/3)", "(0/1)", "(0/2)"]
    page = (project.build / "coverage/types.html").read_text()
    assert "pp_f_f8e4m3</td><td>`a &lt; 1` was never false" in page
    assert "inner_i8 never ran" in page


@pytest.mark.parametrize(
    ("ran", "seen", "complaint"),
    [
        ([("pp_f_i8", 0)], [("pp_f_i8", 0)], "no test runs pp_f_i8"),
        ([("inner", 1)], [], "Clang has no counts of inner"),
    ],
)
def test_an_entry_point_or_function_that_the_sums_hide_fails(project, ran, seen, complaint):
    done = project.measure(ran=ran, seen=seen)
    assert done.returncode == 1
    assert complaint in done.stdout


@pytest.mark.parametrize(
    ("more", "findings", "complaint"),
    [
        ("files = ['src/core/*']\ntext = 'return'", [], None),
        ("", [("misra-c2012-15.5", 5)], "src/core/f.c:5: no deviation from 15.5: return a"),
        ("", [("internalError", None)], "no deviation from internalError: It broke."),
        ("text = 'return'", [("misra-c2012-12.1", 3)], "f.c:3: no deviation from 12.1"),
        ("files = ['src/pool/*']", [], "f.c:5: no deviation from 12.1"),
        ("files = ['src/core/*', 'src/pool/*']", [], "12.1 has no finding in src/pool/*"),
        (DEVIATION.replace("12.1", "9.3"), [], "9.3 has no finding"),
        ("[[deviation]]\nrule = '9.3'", [("misra-c2012-9.3", 5)], "9.3 needs a reason"),
    ],
)
def test_findings_and_deviations_must_match(project, more, findings, complaint):
    project.put("coverage/deviations.toml", DEVIATION + more)
    project.find(("misra-c2012-12.1", 5), *findings)
    done = project.run("misra")
    assert done.returncode == (1 if complaint else 0), done.stderr
    assert (complaint or "1 findings of 1 rules") in done.stdout


def test_a_finding_without_a_deviation_fails_the_audit(project):
    project.finish_every_run()
    project.find(("misra-c2012-12.1", 5), ("misra-c2012-15.5", 5))
    done = project.audit()
    assert done.returncode == 1
    assert "failed  Coding standard" in done.stdout


CLAIM = """/*@ // TOY-DEEP is reached
    // through another.
    logic integer NAME(deep)(integer a) = a; // TOY-TRAILING
    predicate NAME(legal)(integer a) = a > 0;

    // TOY-APART

    predicate NAME(right){L}(pp_s *s) = \\let a = s->field; 0<NAME(deep)(a);
    // TOY-FIELD
    logic integer field(integer a) = a;
    // TOY-REQUIRED
    predicate given(integer a) = a > 0;
    lemma law: given(field(1)); */
#if WIDE
/*@ // TOY-WIDE
    predicate NAME(own)(integer a) = a > 0; */
#else
/*@ predicate NAME(own)(integer a) = a > 0; */
#endif
/*@ requires given(1);
    ensures value: NAME(right){Pre}(s) && NAME(legal)(1) && NAME(own)(1);
    ensures TOY_NAMED: \\true;
    ensures open: field(1) == 1; */
int NAME(pp_f)(pp_s *s);
"""


def test_a_rule_is_value_proved_only_through_a_proved_public_postcondition(project):
    others = ["TRAILING", "APART", "FIELD", "REQUIRED"]
    ids = [f"TOY-{name}" for name in ("ONE", "DEEP", "WIDE", "NAMED", *others)]
    project.put("spec/toy.md", "".join(f"- **{each}** Text.\n" for each in ids))
    project.put("tests/toy.c", f"/* {' '.join(ids)} */\nTEST(all)\n{{\n}}\n")
    project.put("spec/toy.h", CLAIM)
    instance = '#define NAME(n) n##_{}\n#define WIDE {}\n#include "poolproof/spec/toy.h"\n'
    undo = "#undef NAME\n#undef WIDE\n"
    project.put(
        "include/poolproof/f.h", instance.format("i8", 0) + undo + instance.format("f64", 1)
    )
    clauses = [("Valid", "value: a"), ("Valid", "TOY_NAMED: a"), ("Considered valid", "open: a")]
    project.finish_every_run(*((f"pp_f_{t}", *clause) for t in ("i8", "f64") for clause in clauses))

    def standings():
        project.audit()
        row = r'>TOY-(\w+)</a></td><td>.*?</td><td><span class="\w+">([\w ]+)'
        return dict(re.findall(row, project.page("requirements.html")))

    proved = dict.fromkeys(["DEEP", "WIDE", "NAMED"], "value proved")
    assert standings() == {"ONE": "safe only"} | proved | dict.fromkeys(others, "tested")
    assert "pp_f_f64, pp_f_i8</td><td>value" in project.page("requirements/TOY-DEEP.html")
    assert "is reached through another." in project.page("requirements/TOY-DEEP.html")
    assert "<td>pp_f_f64</td>" in project.page("requirements/TOY-WIDE.html")
    assert "no proof" in project.page("requirements/TOY-FIELD.html")

    project.result("proof/src-core-f.c.csv", PROPERTIES)
    assert set(standings().values()) == {"tested"}
    (project.build / f"proof/{UNIT}.proved").unlink()
    assert set(standings().values()) == {"evidence missing"}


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
    assert "1 safe only" in project.page("index.html")
    assert "1 entry points are bounded" in project.page("index.html")
    assert "<em>valid</em>" in project.page("assumptions.html")
    assert "It is &lt;plain&gt;." in project.page("misra.html")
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
        ("coverage/work/check-stack.passed", "Stack"),
        ("coverage/misra.xml", "Coding standard"),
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
    assert [line.split()[0] for line in done.stdout.splitlines()[:-1]] == ["missing"] * 8

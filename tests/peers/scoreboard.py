"""Writes the scoreboard; `make scoreboard` runs it. Exits 1 if a failure has no recorded fault."""

import argparse
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import known_faults
from scoreboard_page import backend_page, faults_met, index_page
from survey import run, size_of, survey_of, write_lines
from trial import Trial


def examples_of(survey, folder):
    """For each fault, the smallest case that still meets its trigger after shrinking."""
    examples = {fault: survey.smallest(fault) for fault in faults_met(survey)}

    def prefer(findings):
        for finding in findings:
            trial = Trial(finding["case"] | {"expected": finding["expected"]}, finding["actual"])
            fault = survey.peer.fault_of(trial)
            if fault in examples and size_of(finding) <= size_of(examples[fault]):
                examples[fault] = finding

    prefer(survey.report["findings"])
    if large := [finding["case"] for finding in examples.values() if not finding["shrunk"]]:
        prefer(run(survey.peer, "--cases", write_lines(folder / "large.jsonl", large))["findings"])
    return examples


def write_backend_page(peer, directory):
    with tempfile.TemporaryDirectory() as scratch:
        survey = survey_of(peer, Path(scratch))
        page = backend_page(survey, examples_of(survey, Path(scratch)))
    (directory / f"{peer.label}.md").write_text(page)
    print(f"{peer.label}: {survey.failures(None)} failures unchecked", flush=True)
    return survey


def processor():
    description = Path("/proc/cpuinfo").read_text()
    name = re.search(r"model name\s*: (.*)", description)
    vectors = "AVX-512" if "avx512f" in description else "no AVX-512"
    return f"{name[1] if name else 'an unnamed processor'}, with {vectors}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--old-python", required=True, help="a Python with ONNX Runtime 1.24")
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    if not Path(given.old_python).is_file():
        parser.error("OLD_PYTHON must be the path of a Python with ONNX Runtime 1.24")
    peers = [known_faults.old_onnx_runtime(given.old_python), *known_faults.SCOREBOARD]
    given.directory.mkdir(exist_ok=True)
    with ThreadPoolExecutor(given.jobs) as pool:
        surveys = list(pool.map(lambda peer: write_backend_page(peer, given.directory), peers))
    (given.directory / "README.md").write_text(index_page(surveys, processor()))
    return any(survey.failures(None) for survey in surveys)


if __name__ == "__main__":
    sys.exit(main())

"""From a fault that needs a feature, through an adapter, to a script that shows it."""

import json
from pathlib import Path

import pytest
from survey import write_lines

HERE = Path(__file__).parent


def pooling(data, tensor=None, **more):
    x = {"dtype": "float32", "shape": [1, 1, len(data)], "data": data} | (tensor or {})
    node = {"dialect": "onnx", "opset": 22, "op": "MaxPool", "attributes": {"kernel_shape": [2]}}
    return node | {"inputs": [x]} | more


FAULTS = {
    "KeepsItsFirstWidth": [pooling([1, 2], instance="a"), pooling([1, 2, 3], instance="a")],
    "TrustsTheAddress": [pooling([1, 2], instance="a"), pooling([7, 5], instance="a")],
    "IgnoresStrides": [pooling([1, 2, 3], {"strides": [6, 6, 2], "offset": 1})],
    "SkipsSteps": [pooling([-1, -2], before=[{"op": "Relu"}])],
    "SortsItsInput": [pooling([3, 2, 1])],
    "CopiesIntoItsFirstInput": [pooling([1, 2], instance="a"), pooling([1, 2, 3], instance="a")],
    "WearsOut": [pooling([1, n], {"strides": [4, 4, 2]}) for n in range(5)] + [pooling([1, 2])],
    "Races": [pooling([1, 2, n]) for n in range(100)],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_script_fails_until_the_fault_is_mended(program, python, tmp_path, fault):
    cases = (case | {"id": str(n)} for n, case in enumerate(FAULTS[fault]))
    profile = {"features": ["before", "instance", "strides"]}
    done = program(
        *(
            "run",
            "--backend",
            f"onnx:stateful_class:{fault}",
            "--json=-",
            "--jobs=1",
            "--no-shrink",
        ),
        *("--cases", write_lines(tmp_path / "cases", cases), "--reproducers", tmp_path / "out"),
        *("--profile", write_lines(tmp_path / "profile", [profile])),
        PYTHONPATH=str(HERE),
    )
    [finding] = json.loads(done.stdout)["findings"]
    assert (finding["cause"] == "stray-write") == (fault == "SortsItsInput")
    assert (finding["symptom"] == "stray-write") == fault.endswith("Input")
    script = tmp_path / "out" / finding["reproducer"]["script_file"]
    faulty = python(script, path=HERE)
    assert faulty.returncode == 1 and "actual: " in faulty.stdout + faulty.stderr, faulty.stderr
    script.write_text(script.read_text().replace(f':{fault}"', ':Sound"'))
    mended = python(script, path=HERE)
    assert mended.returncode == 0, mended.stdout + mended.stderr

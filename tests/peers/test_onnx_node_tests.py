"""ONNX's own node tests, read from the installed packages, through `poolproof eval`."""

import importlib
import warnings
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.backend.test.case import node as node_cases
from poolproof_adapters import onnx_model
from poolproof_adapters.case import Tensor

# Debian's libonnx-testdata is from an older release, so it covers older opsets.
DEBIAN_TESTS = Path("/usr/share/libonnx-testdata/data")
ONNX_TOLERANCE = {"rtol": 1e-3, "atol": 1e-7}


def package_tests():
    """The package builds each test as its module is imported. MaxRoiPool has none."""
    np.random.seed(0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for op in sorted(onnx_model.OPERATORS - {"MaxRoiPool"}):
            importlib.import_module(f"{node_cases.__name__}.{op.lower()}")
    for test in node_cases._NodeTestCases:
        yield test.name, test.model, *test.data_sets[0], {"rtol": test.rtol, "atol": test.atol}


def debian_tests():
    def arrays(folder, role):
        files = sorted(folder.glob(f"test_data_set_0/{role}_*.pb"))
        return [onnx.numpy_helper.to_array(onnx.load_tensor(file)) for file in files]

    for file in sorted(DEBIAN_TESTS.glob("*/*/model.onnx")):
        folder = file.parent
        if "pool" in folder.name.lower() or "roialign" in folder.name:
            tensors = arrays(folder, "input"), arrays(folder, "output")
            yield folder.name, onnx.load(file), *tensors, ONNX_TOLERANCE


@pytest.mark.parametrize(("source", "at_least"), [(package_tests, 61), (debian_tests, 40)])
def test_every_node_test_passes(program, source, at_least):
    cases, wanted = [], []
    for name, model, inputs, outputs, tolerance in source():
        node, *others = model.graph.node
        if node.op_type in onnx_model.OPERATORS and not others:
            tensors = [Tensor.of(np.asarray(values)) for values in inputs]
            cases.append(onnx_model.case_of(name, node, onnx_model.opset_of(model), tensors))
            wanted.append((outputs, tolerance))
    assert len(cases) >= at_least, "install the onnx package and Debian's libonnx-testdata"

    done = program("eval", "--bytes", "-", lines=[case.to_json() for case in cases])
    assert done.returncode == 0, done.stderr
    wrong = []
    for result, (outputs, tolerance) in zip(done.lines(), wanted, strict=True):
        ours = [Tensor.from_json(tensor).array for tensor in result.get("outputs", [])]
        if len(ours) != len(outputs) or not all(
            a.shape == b.shape and a.dtype == b.dtype and np.allclose(a, b, **tolerance)
            for a, b in zip(ours, outputs, strict=True)
        ):
            wrong.append((result["id"], result.get("error")))
    assert wrong == []
    print(f"{len(cases)} node tests")

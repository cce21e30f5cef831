"""The NumPy export, read back by NumPy itself."""

import base64
import json

import numpy as np

BITS = {"bfloat16": "uint16", "float8_e4m3fn": "uint8", "float8_e5m2": "uint8"}


def check_tensors(folder, described, given):
    assert len(described) == len(given)
    for entry, tensor in zip(described, given, strict=True):
        values = tensor.pop("bytes", None)
        name = entry.pop("file", None)
        assert entry == tensor
        assert (name is None) == (values is None)
        if name:
            array = np.load(folder / name)
            assert array.dtype.name == BITS.get(tensor["dtype"], tensor["dtype"])
            assert list(array.shape) == tensor["shape"]
            assert array.tobytes() == base64.b64decode(values)


def test_numpy_reads_what_the_lines_hold(poolproof):
    ops = "MaxPool,AVERAGE_POOL_2D,RoiAlign,MAX_POOL2D,max_pool1d"
    selection = ["--level", "smoke", "--op", ops, "--expected"]
    assert poolproof("generate", *selection, "--format", "npy", "-o", "out").returncode == 0
    cases = [json.loads(line) for line in poolproof("generate", *selection).stdout.splitlines()]
    assert len(cases) == len(list((poolproof.folder / "out").iterdir())) > 100
    for case in cases:
        folder = poolproof.folder / "out" / case["id"]
        described = json.loads((folder / "case.json").read_text())
        assert described["attributes"] == case["attributes"]
        assert described["class"] == case["class"]
        assert described["expected"]["status"] == case["expected"]["status"]
        check_tensors(folder, described["inputs"], case["inputs"])
        outputs = [each["expected"].get("outputs", []) for each in (described, case)]
        check_tensors(folder, *outputs)


def test_any_id_names_one_folder_inside_the_output(poolproof):
    selection = poolproof.cases("../up", "..", "block/pool 1", "block%2Fpool 1")
    assert poolproof("generate", *selection, "--format", "npy", "-o", "out").returncode == 0
    assert sorted(each.name for each in poolproof.folder.iterdir()) == ["cases.jsonl", "out"]
    assert len(list(poolproof.folder.glob("out/*/case.json"))) == 4

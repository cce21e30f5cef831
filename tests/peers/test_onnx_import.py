"""Taking the layers of a user's own network."""

import json
from pathlib import Path

import onnx
import onnx.parser
import pytest
from poolproof_adapters.case import Tensor

IMPORT = ("-m", "poolproof_adapters.import_onnx")
HEADER = '<ir_version: 8, opset_import: ["" : 18, "local" : 1]>\n'


@pytest.fixture
def save(tmp_path):
    def write(text):
        onnx.save(onnx.parser.parse_model(HEADER + text), tmp_path / "model.onnx")
        return tmp_path / "model.onnx"

    return write


def shapes(case):
    return [tensor["shape"] for tensor in case["inputs"]]


def test_resnet50_has_its_stem_and_its_head(python):
    model = Path(onnx.__file__).parent / "backend/test/data/light/light_resnet50.onnx"
    stem, head = python(*IMPORT, model).lines()
    assert (stem["op"], shapes(stem)) == ("MaxPool", [[1, 64, 112, 112]])
    assert stem["attributes"] == {"kernel_shape": [3, 3], "pads": [1] * 4, "strides": [2, 2]}
    assert (head["op"], shapes(head)) == ("AveragePool", [[1, 2048, 7, 7]])


def test_finds_nodes_in_branches_and_functions_and_drops_repeats(python, save):
    model = save("""
        net (float[batch,3,8,6] x, bool flag) => (float[?,?,?,?] y) {
            a, where = MaxPool <kernel_shape = [2,2], strides = [2,2]> (x)
            b, again = MaxPool <kernel_shape = [2,2], strides = [2,2]> (x)
            y = If (flag) <
                then_branch = yes () => (float[?,?,?,?] p) { p = GlobalMaxPool (a) },
                else_branch = no () => (float[?,?,?,?] q) { q = local.Head (b) }>
        }
        <domain: "local", opset_import: ["" : 18]>
        Head (input) => (output) { output = GlobalAveragePool (input) }
    """)
    assert [
        (c["op"], c["opset"], c["outputs"], shapes(c)) for c in python(*IMPORT, model).lines()
    ] == [
        ("MaxPool", 18, 2, [[1, 3, 8, 6]]),
        ("GlobalMaxPool", 18, 1, [[1, 3, 4, 3]]),
        ("GlobalAveragePool", 18, 1, [[1, 3, 4, 3]]),
    ]


DETECTOR = """
    net (float[1,2,9,9] x, float[n,4] boxes, int64[n] images, float[1,4,4] columns)
        => (float[?,?,?,?] y, float[?,?,?,?] z) <int64[2] image = {3,3}> {
        y = RoiAlign <output_height = 2, spatial_scale = 0.5, mode = "avg"> (x, boxes, images)
        block = Constant <value_ints = [2,2]> ()
        z = Col2Im (columns, image, block)
    }
"""


def test_assumes_a_count_of_boxes_and_keeps_constant_shapes(python, save):
    align, col2im = python(*IMPORT, save(DETECTOR)).lines()
    assert shapes(align) == [[1, 2, 9, 9], [16, 4], [16]]
    assert align["attributes"] == {"output_height": 2, "spatial_scale": 0.5, "mode": "avg"}
    operands = [Tensor.from_json(tensor).array.tolist() for tensor in col2im["inputs"][1:]]
    assert operands == [[3, 3], [2, 2]]


def test_drops_zero_pads_beside_auto_pad(python, save):
    model = save("""net (float[1,1,5] x) => (float[?,?,?] y) {
        y = MaxPool <kernel_shape = [2], auto_pad = "VALID", pads = [0,0]> (x) }""")
    (case,) = python(*IMPORT, model).lines()
    assert case["attributes"] == {"kernel_shape": [2], "auto_pad": "VALID"}


def test_says_which_node_has_no_known_shape(python, save):
    model = save("net (float[1,3,h,w] x) => (float[?,?,?,?] y) { y = GlobalMaxPool (x) }")
    done = python(*IMPORT, model)
    assert (done.returncode, done.stdout) == (2, "")
    assert "node '0-GlobalMaxPool' is left out: the shape of its input 'x'" in done.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "No such file"), (b"", "holds no graph"), (b"weights\xff\xff", "not a usable ONNX")],
)
def test_refuses_what_is_not_a_model(python, tmp_path, content, message):
    if content is not None:
        (tmp_path / "model.onnx").write_bytes(content)
    done = python(*IMPORT, tmp_path / "model.onnx")
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_run_takes_a_model(program, save):
    model = save(DETECTOR)
    cases = program("generate", "--model", model).lines()
    assert {(case["op"], *case["inputs"][0]["shape"]) for case in cases} == {
        ("RoiAlign", 1, 2, 9, 9),
        ("Col2Im", 1, 4, 4),
    }
    done = program("run", "--model", model, "--backend", "onnxruntime")
    assert done.returncode == 0, done.stdout
    assert f"{len(cases)}: {len(cases)} pass" in done.stdout


def test_run_takes_its_cases_from_a_model(program, save):
    done = program("run", "--backend", "onnxruntime", "--model", save(DETECTOR), "--json", "-")
    assert done.returncode == 0, done.stdout + done.stderr
    tested = {row["op"] for row in json.loads(done.stdout)["operators"] if row["counts"]["pass"]}
    assert tested == {"RoiAlign", "Col2Im"}

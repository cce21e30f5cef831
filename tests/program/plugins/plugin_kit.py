"""What the tests of plugins and devices share."""

import shutil

HARNESS = ["-Iv", "v/harness.c", "v/vectors.c"]
SOURCES = "plugin.c", "pooling.c", "mean.c"
RUN = "    int is_max ="


def plugin(poolproof, *words):
    poolproof.compile("-shared", "-fPIC", f"-I{poolproof.root}/include", *words, "-o", "kernel.so")
    return ["--plugin", "kernel.so"]


def export(poolproof, *words):
    done = poolproof("generate", "--format", "c", "-o", "v", *words)
    assert done.returncode == 0, done.stderr
    return len(poolproof.read("v/cases.jsonl").splitlines())


def run_harness(poolproof, *sources):
    poolproof.compile("-O0", *HARNESS, "v/harness_main.c", *sources, "-o", "harness")
    return poolproof.judged(
        "verify", "v/cases.jsonl", "-", stdin=poolproof.call("./harness").stdout
    )


def cmsis_example(poolproof, *edits):
    """Copies the CMSIS example into the test's folder, with some of its text replaced."""
    shutil.copytree(poolproof.root / "docs/examples/cmsis", poolproof.folder, dirs_exist_ok=True)
    for old, new in edits:
        [name] = [name for name in SOURCES if old in poolproof.read(name)]
        assert poolproof.read(name).count(old) == 1
        poolproof.write(name, poolproof.read(name).replace(old, new))
    return SOURCES


def doing(statement):
    return RUN, statement + RUN


def layer(name="a", op="AVERAGE_POOL_2D", shape=(1, 3, 3, 3), **attributes):
    cells = shape[0] * shape[1] * shape[2] * shape[3]
    x = {"dtype": "int8", "shape": shape, "data": [i * 37 % 101 - 90 for i in range(cells)]}
    usual = {"padding": "SAME", "filter_height": 2, "filter_width": 2, "stride_h": 1, "stride_w": 1}
    case = {"id": name, "dialect": "tflite", "op": op, "attributes": usual | attributes}
    return case | {"inputs": [x | {"scale": 0.25, "zero_point": -3}]}


def mean(input_scale, output_scale):
    """The mean of 1 and 5, with zero points of 1 and -2."""
    x = {
        "dtype": "int8",
        "shape": [1, 1, 2, 1],
        "data": [1, 5],
        "scale": input_scale,
        "zero_point": 1,
    }
    case = {"id": "a", "dialect": "tflite", "op": "MEAN", "attributes": {"axis": [1, 2]}}
    return case | {"inputs": [x], "output_quantization": {"scale": output_scale, "zero_point": -2}}


def said(done):
    return " ".join(done.stdout.split())

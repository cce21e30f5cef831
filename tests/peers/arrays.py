"""Arrays to and from cases, for the tests that call a peer directly."""

import base64

import numpy as np

SPECIALS = np.array([np.nan, np.inf, -np.inf, -0.0, 0.0, 1e-40, -3.4028235e38], np.float32)


def tensor(array):
    data = base64.b64encode(np.ascontiguousarray(array).tobytes()).decode()
    return {"dtype": array.dtype.name, "shape": list(array.shape), "bytes": data}


def array(tensor):
    return np.frombuffer(base64.b64decode(tensor["bytes"]), tensor["dtype"]).reshape(
        tensor["shape"]
    )


def awkward_floats(random, shape, specials=SPECIALS):
    """Many ties or many magnitudes, and sometimes special values."""
    if random.random() < 0.5:
        values = random.integers(-2, 3, shape).astype(np.float32)
    else:
        values = np.ldexp(random.normal(size=shape), random.integers(-8, 9, shape))
    special = random.random(shape) < random.choice([0, 0, 0.1, 0.6])
    return np.where(special, random.choice(specials, shape), values).astype(np.float32)


def assert_identical(ours, theirs, case):
    """Bit for bit, except that any NaN equals any NaN."""
    assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape), case
    bits = f"u{ours.itemsize}"
    same = (ours.view(bits) == theirs.view(bits)) | ((ours != ours) & (theirs != theirs))
    assert same.all(), case


def assert_eval_gives(program, cases, answers, *options):
    """`answers` holds a list of arrays for each case, or None where it must be refused."""
    done = program("eval", "--bytes", *options, "-", lines=cases)
    assert done.returncode == 0, done.stderr
    for case, result, answer in zip(cases, done.lines(), answers, strict=True):
        assert result["status"] == ("rejected" if answer is None else "ok"), (case, result)
        for ours, theirs in zip(result.get("outputs", []), answer or [], strict=True):
            assert_identical(array(ours), theirs, case)

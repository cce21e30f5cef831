"""fold and unfold against PyTorch's CPU kernels, bit for bit, refusals included."""

import ml_dtypes
import numpy as np
import pytest
import torch
from arrays import assert_eval_gives, awkward_floats, tensor

ROUNDS = 750


def call(op, x, attributes):
    bits = torch.from_numpy(x.view(f"i{x.itemsize}").copy())
    try:
        y = getattr(torch.nn.functional, op)(bits.view(getattr(torch, x.dtype.name)), **attributes)
    except (RuntimeError, ValueError):
        return None
    return [y.view(bits.dtype).numpy().view(x.dtype)]


def draw_pair(random, low, high):
    """Now and then a scalar, a list of one, or a value that is too low."""
    pair = random.integers(low - (random.random() < 0.03), high + 1, 2).tolist()
    return [pair, pair[0], pair[:1]][random.choice(3, p=[0.78, 0.2, 0.02])]


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.float16, ml_dtypes.bfloat16])
def test_fold_and_unfold(program, dtype):
    torch.set_num_threads(1)
    random, cases, answers = np.random.default_rng(1), [], []

    def add(op, shape, attributes):
        with np.errstate(over="ignore"):
            x = awkward_floats(random, shape).astype(dtype)
        case = {"id": str(len(cases)), "dialect": "pytorch", "op": op, "attributes": attributes}
        cases.append(case | {"inputs": [tensor(x)]})
        answers.append(call(op, x, attributes))
        return answers[-1]

    for _ in range(ROUNDS):
        ranges = {"kernel_size": (1, 4), "stride": (1, 3), "dilation": (1, 2), "padding": (0, 3)}
        attributes = {name: draw_pair(random, *bounds) for name, bounds in ranges.items()}
        sizes = random.integers(int(random.random() > 0.1), [3, 4, 9, 9]).tolist()
        unfolded = add("unfold", sizes[random.integers(2) :], attributes)
        shape = np.array(unfolded[0].shape if unfolded else random.integers(1, 5, 3))
        shape[random.integers(len(shape))] += random.random() < 0.1
        add("fold", shape, attributes | {"output_size": sizes[2:]})

    assert ROUNDS // 10 < answers.count(None) < ROUNDS
    assert_eval_gives(program, cases, answers, "--convention", "fold-in-element")

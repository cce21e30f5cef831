"""ONNX Backend classes over onnx_text, each with a fault that one plain call does not show."""

import random

import numpy as np
import onnx_text


class Sound:
    def __init__(self, model):
        self.prepared = onnx_text.prepare(model, "CPU")

    @classmethod
    def prepare(cls, model, device):
        return cls(model)

    def run(self, inputs):
        return self.prepared.run(inputs)


class KeepsItsFirstWidth(Sound):
    def run(self, inputs):
        width = vars(self).setdefault("width", inputs[0].shape[-1])
        return super().run([inputs[0][..., :width]])


class TrustsTheAddress(Sound):
    def run(self, inputs):
        if vars(self).get("last") is not inputs[0]:
            self.last, self.outputs = inputs[0], super().run(inputs)
        return self.outputs


class IgnoresStrides(Sound):
    def run(self, inputs):
        [x] = inputs
        return super().run([np.lib.stride_tricks.as_strided(x, strides=x.copy().strides)])


class SkipsSteps(Sound):
    def __init__(self, model):
        *steps, last = model.graph.node
        last.input[0] = "x0"
        del model.graph.node[: len(steps)]
        super().__init__(model)


class SortsItsInput(Sound):
    def run(self, inputs):
        outputs = super().run(inputs)
        inputs[0].sort()
        return outputs


class CopiesIntoItsFirstInput(Sound):
    def run(self, inputs):
        first = vars(self).setdefault("first", inputs[0])
        if first is not inputs[0]:
            first[...] = inputs[0][..., : first.shape[-1]]
        return super().run(inputs)


class WearsOut(Sound):
    calls = 0

    def run(self, inputs):
        WearsOut.calls += 1
        return [y + (WearsOut.calls > 5) for y in super().run(inputs)]


class Races(Sound):
    def run(self, inputs):
        return [y + (random.random() < 0.2) for y in super().run(inputs)]

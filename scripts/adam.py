"""Adam's steps, for the scripts that fit networks."""

import numpy as np


class Adam:
    """It changes the arrays that are its `parts` in place."""

    def __init__(self, parts):
        self._parts, self._steps = parts, 0
        self._moments = [np.zeros((2, *part.shape), np.float32) for part in parts]

    def step(self, slopes, rate, decays):
        self._steps += 1
        for part, slope, decay, (mean, square) in zip(self._parts, slopes, decays, self._moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            part -= rate * (mean / (np.sqrt(square / (1 - 0.99**self._steps)) + 1e-8) + decay * part)

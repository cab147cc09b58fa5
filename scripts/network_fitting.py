"""A network of one hidden layer that gives chances, and its fitting by Adam."""

import numpy as np
from adam import Adam

BATCH, RATE, DECAY = 2048, 0.006, 0.02


class Layers:
    def __init__(self, x, hidden, outputs):
        """`x` is a sample of inputs, by which they are scaled."""
        self._random = np.random.default_rng(0)
        sample = x[:: len(x) // 100_000 + 1].astype(np.float32)
        self._mean, self._scale = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.1)
        first, second = (
            self._random.normal(0, 0.06, (x.shape[1], hidden)),
            self._random.normal(0, 0.1, (hidden, outputs)),
        )
        self._parts = [
            each.astype(np.float32) for each in (first, np.full(hidden, 0.3), second, np.full(outputs, -1.5))
        ]
        self._adam = Adam(self._parts)

    def _forward(self, x):
        first, bias, second, last_bias = self._parts
        x = (x.astype(np.float32) - self._mean) / self._scale
        hidden = np.maximum(x @ first + bias, 0)
        return x, hidden, 1 / (1 + np.exp(-np.clip(hidden @ second + last_bias, -15, 15)))

    def chances(self, x):
        return np.concatenate([self._forward(x[start : start + 8192])[2] for start in range(0, len(x), 8192)])

    def learn(self, x, y, importance, pace):
        """One pass, in which a target that is NaN is left out. Returns the mean square error of the first output."""
        order, errors = self._random.permutation(len(x)), []
        for batch in np.array_split(order, len(x) // BATCH + 1):
            inputs, hidden, chances = self._forward(x[batch])
            miss = np.nan_to_num(chances - y[batch])
            errors.append(np.mean(miss[:, 0] ** 2))
            miss *= importance[batch, None] / len(batch)
            back = miss @ self._parts[2].T * (hidden > 0)
            slopes = inputs.T @ back, back.sum(axis=0), hidden.T @ miss, miss.sum(axis=0)
            self._adam.step(slopes, RATE * pace, (DECAY, 0, DECAY, 0))
        return np.mean(errors)

    def unscaled(self):
        """Each layer's weights and bias, for inputs as they come."""
        first, bias, second, last_bias = self._parts
        first = first / self._scale[:, None]
        return (first, bias - self._mean @ first), (second, last_bias)

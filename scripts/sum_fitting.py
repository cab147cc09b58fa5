"""Networks whose outputs add up to a correction of a plan's estimate, fitted by Adam to plans that were compared."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from adam import Adam

#: A batch is of so many comparisons.
BATCH, EPOCHS, RATE, DECAY = 64, 30, 0.004, 0.7


class Row(NamedTuple):
    """One part of a plan. From its figures, the network of this name finds what each of its terms adds."""

    network: str
    figures: list
    terms: list


class Trial(NamedTuple):
    estimate: float
    rows: list
    score: float


class Comparison(NamedTuple):
    """Plans that were tried in one position, with the same dice. Only the differences between them are learnt."""

    #: What the plans' worth is multiplied by here, to give their scores.
    steepness: float
    trials: list


class Batch:
    def __init__(self, comparisons):
        trials, found = [(each, trial) for each in comparisons for trial in each.trials], defaultdict(list)
        self.estimates, self.scores, self.steepness = np.array(
            [(t.estimate, t.score, c.steepness) for c, t in trials]
        ).T
        self._counts = np.array([len(each.trials) for each in comparisons])
        for number, (_, trial) in enumerate(trials):
            for row in trial.rows:
                found[row.network].append(([*row.figures, 1], row.terms, number))
        #: By network: its inputs, its terms, and the trial of each.
        self.rows = {}
        for name, rows in found.items():
            inputs, terms, numbers = zip(*rows, strict=True)
            self.rows[name] = np.array(inputs, np.float32), np.array(terms, np.float32), np.array(numbers)

    def centred(self, values):
        """Each less the mean of its comparison."""
        sums = np.add.reduceat(values, np.cumsum(self._counts) - self._counts)
        return values - np.repeat(sums / self._counts, self._counts)

    def corrections(self, networks):
        """Of each trial; and by network, all that its terms were given."""
        found, seen = np.zeros(len(self.scores)), {}
        for name, (inputs, terms, trials) in self.rows.items():
            hidden, last = networks[name]
            seen[name] = np.hstack([inputs, np.maximum(inputs @ hidden, 0)])
            found += np.bincount(trials, (seen[name] @ last * terms).sum(axis=1), len(found))
        return found, seen


def fit(comparisons, hidden, worth, most_miss, epochs=EPOCHS, decay=DECAY):
    """By name, the weights of each network's hidden layer and of its terms, in the units of the estimates.

    One of those is `worth` so much score. A miss beyond `most_miss`, which is mostly luck, pulls no harder.
    """
    random, networks = np.random.default_rng(0), {}
    order = np.array_split(random.permutation(len(comparisons)), len(comparisons) // BATCH + 1)
    batches = [Batch([comparisons[at] for at in each]) for each in order if len(each)]
    for name, (inputs, terms, _) in {name: rows for batch in batches for name, rows in batch.rows.items()}.items():
        width, outputs = inputs.shape[1], terms.shape[1]
        last = np.vstack([np.zeros((width, outputs)), random.normal(0, 0.03, (hidden, outputs))])
        networks[name] = random.normal(0, 0.12, (width, hidden)).astype(np.float32), last.astype(np.float32)
    adams = {name: Adam(parts) for name, parts in networks.items()}
    turns = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    for step, batch in enumerate([batches[at] for at in turns], 1):
        found, seen = batch.corrections(networks)
        miss = batch.centred((found + worth * batch.estimates) * batch.steepness - batch.scores)
        pull = (batch.centred(miss.clip(-most_miss, most_miss)) * batch.steepness / len(miss)).astype(np.float32)
        rate = RATE * min(step / 30, 1) * (1 - step / len(turns))
        for name, (inputs, terms, trials) in batch.rows.items():
            on_terms = pull[trials, None] * terms
            on_hidden = on_terms @ networks[name][1][-hidden:].T * (seen[name][:, -hidden:] > 0)
            slopes = inputs.T @ on_hidden, seen[name].T @ on_terms
            adams[name].step(slopes, rate, (decay, decay))
    return {name: (first, last / worth) for name, (first, last) in networks.items()}

"""Statistics for two batches played on the same seeds."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

from khgame.engine.frozen import frozen

_NORMAL = NormalDist()
#: With fewer, a mean's interval would lean too hard on the scores being normal.
FEWEST_FOR_A_MEAN = 20


@frozen
class WinChange:
    """How many seeds a seat won in the second batch alone, and how many in the first alone.

    The test is Tango's score test with a continuity correction, which for "no change" is McNemar's. The interval is
    every difference that the test does not reject, so it leaves out zero exactly when `p` is small enough.
    """

    gained: int
    lost: int
    pairs: int

    @property
    def difference(self) -> float:
        return (self.gained - self.lost) / self.pairs if self.pairs else 0.0

    def p(self, supposed: float = 0.0) -> float:
        """The chance of a result this far from `supposed`, if that were the true difference in the share of wins."""
        gained, lost, n = self.gained, self.lost, self.pairs
        excess = abs(gained - lost - n * supposed) - 1
        if excess <= 0:
            return 1.0
        # The likeliest chance of losing a seed, given the supposed difference, is a root of this quadratic.
        a, b, c = 2 * n, (2 * n - gained + lost) * supposed - gained - lost, -lost * supposed * (1 - supposed)
        losing = (sqrt(max(b * b - 4 * a * c, 0)) - b) / (2 * a)
        variance = n * (2 * losing + supposed * (1 - supposed))
        return 2 * _NORMAL.cdf(-excess / sqrt(variance)) if variance > 0 else 0.0

    def interval(self, confidence: float) -> tuple[float, float]:
        return self._bound(-1, 1 - confidence), self._bound(1, 1 - confidence)

    def _bound(self, outside: float, alpha: float) -> float:
        inside = self.difference
        if self.p(outside) >= alpha:
            return outside
        # Starting from zero's own verdict keeps rounding from putting the bound on the wrong side of it.
        if inside * outside < 0:
            inside, outside = (inside, 0) if self.p() < alpha else (0, outside)
        for _ in range(50):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if self.p(middle) >= alpha else (inside, middle)
        return inside


def mean_interval(changes: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval for the mean, where there are pairs enough to give one."""
    if len(changes) < FEWEST_FOR_A_MEAN:
        return None
    z, freedom = _NORMAL.inv_cdf(0.975), len(changes) - 1
    # The first terms of Fisher's series for t, good to three places at these sizes.
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    mean, half = fmean(changes), t * stdev(changes) / sqrt(len(changes))
    return mean - half, mean + half

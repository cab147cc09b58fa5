"""The statistics of a comparison, and that its interval, its p and its verdict agree."""

import re
from itertools import product
from math import comb
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from khgame.engine.result import Result
from khgame.lab import batch, results, wording
from khgame.lab.paired import WinChange, mean_interval


def test_the_statistics_give_textbook_figures():
    # McNemar's corrected chi-squared is (|b - c| - 1)^2 / (b + c): here 4.9.
    assert WinChange(9, 1, 50).p() == pytest.approx(0.02686, abs=1e-5)
    assert WinChange(5000, 5000, 10_000).p() == 1 == WinChange(0, 0, 0).p()
    assert WinChange(3000, 2000, 10_000).interval(0.95) == pytest.approx((0.1 - 0.0137, 0.1 + 0.0137), abs=2e-4)
    assert batch.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert mean_interval([-1, 1] * 10)[1] == pytest.approx(2.093 / 19**0.5, abs=1e-4)


@pytest.mark.parametrize(("gain", "loss"), [(0.5, 0.5), (0.1, 0.1), (0.05, 0.3), (0.02, 0), (0.9, 0.05)])
def test_the_interval_holds_the_true_difference_95_times_in_100(gain, loss):
    n, held = 20, 0
    for gained, lost in product(range(n + 1), repeat=2):
        if (same := n - gained - lost) >= 0:
            low, high = WinChange(gained, lost, n).interval(0.95)
            chance = comb(n, gained) * comb(n - gained, lost) * gain**gained * loss**lost * (1 - gain - loss) ** same
            held += chance * (low <= gain - loss <= high)
    assert 0.95 <= held < 1 + 1e-9


def batch_of(seats, winners):
    made = results.BatchResults(SimpleNamespace(players=seats, rules=SimpleNamespace(score_name="VP")))
    made.rows = [results.GameRow(0, 0, Result(won, "").with_ranks(seats)) for won in winners]
    return made


@given(st.sampled_from(["ab", "abc", "abcd"]), *[st.integers(0, 30)] * 3, st.integers(1, 3000))
@example("ab", 1, 7, 0, 22)
@example("ab", 6, 0, 0, 3000)
def test_the_interval_and_the_verdict_always_agree(seats, gained, lost, drawn, same):
    a, b = ("a",), ("b",)
    first = batch_of(seats, [b] * gained + [a] * lost + [a] * drawn + [b] * same)
    other = batch_of(seats, [a] * gained + [b] * lost + [()] * drawn + [b] * same)
    comparison = results.compare(first, other)
    for change in comparison["wins"].values():
        low, high = change["interval"]
        assert -1 <= low <= change["difference"] <= high <= 1
        assert (low > 0 or high < 0) == change["more_than_noise"] == (change["p"] < 1 - comparison["confidence"])
    text = "\n".join(wording.differences(comparison))
    printed = re.findall(r"points \([\d.]+% interval (\S+) to (\S+)\)", text)
    assert len(printed) == len(seats)
    assert any(float(low) * float(high) > 0 for low, high in printed) == ("could be noise" not in text)

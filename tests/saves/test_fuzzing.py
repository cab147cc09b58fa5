from collections import Counter

import pytest

import khgame
from khgame.catalog import RULESETS
from tests.saves.fuzzing import KINDS, trial


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("inputs", [8, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("id", RULESETS)
def test_a_damaged_file_is_refused_or_sound(id, kind, inputs, folder):
    scenarios = list(RULESETS[id].scenarios())[:2]
    outcomes = Counter(trial(kind, scenarios[seed % len(scenarios)], seed, folder, 40) for seed in range(inputs))
    assert outcomes["refused"]
    assert outcomes["sound"] or kind == "save" or inputs < 30


def test_the_fuzzer_notices_a_game_that_loads_and_cannot_be_played(game, scenario, folder, monkeypatch):
    monkeypatch.setattr(khgame, "new_game", lambda *_: game)
    monkeypatch.setattr(khgame.Game, "choose", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        trial("scenario", scenario, 0, folder, 40)

"""The words of a loss account for every step, those with no choice too."""

import re

import pytest

from khgame.games.kingdom.rules.losses import inflict
from tests.games.kingdom.build import army, asked, outside, position, steps


def steps_in(text):
    return sum(int(count or 1) for count in re.findall(r"(?i)(?:reduce |eliminate )[^,×]*(?:×(\d+))?", text))


@pytest.mark.parametrize("lost", range(3, 10))
@pytest.mark.parametrize(
    "units", [["jerusalem/2-4/1-4"] * 5, ["jerusalem/2-4/1-4"] * 3 + ["templars/3-4/3-4"] * 2], ids=["alike", "mixed"]
)
def test_the_suggested_losses_add_up_to_the_number_asked(units, lost):
    game = position(army("guy", units, at="acre"))
    game.edit(lambda state: inflict(state, "christian", "acre", "outside", lost, "battle"))
    wanted, already, told = int(game.decision.prompt.split()[1]), steps_in(" ".join(game.decision.details)), 0
    while asked(game) == "take-loss":
        option = game.decision.options[game.decision.ids.index(game.decision.suggestion)]
        told += steps_in(option.label)
        game.choose(option.id)
    assert (told, already + told, steps(outside(game, "christian", "acre"))) == (wanted, lost, 10 - lost)

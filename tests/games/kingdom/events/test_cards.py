"""Every card's event and every siege event, each effect and each need in turn.

The effects of A1 and F1 are printed, and have tests of their own beside the special rules.
"""

from pathlib import Path

import pytest

from khgame.catalog import open_scenario
from khgame.games.kingdom.content.terms import ENEMY, SIDES
from tests.games.kingdom.build import offers, play, position, uses
from tests.games.kingdom.events.checks import CHECKS
from tests.games.kingdom.events.trial import SiegeTrial, Trial, go_on

CONTENTS = {id: open_scenario(id)[1] for id in "ABCDEFGHJ"}
COMMON = CONTENTS["D"]
#: Each card, with a scenario in which to play it. None is D with no special rule.
CARDS = {str(number): (None, COMMON.cards[str(number)]) for number in range(1, 61)} | {
    id: (scenario, content.cards[id]) for scenario, content in CONTENTS.items() for id in content.scenario.cards
}
PRINTED = {"A1": "test_fatimid_diplomacy.py", "F1": "test_revolution.py"}
_ON_THE_ENEMY = ("assassinate", "hardship", "illness", "lose-steps", "send-home")


def players(card):
    """The sides that could play it, given that each side has one faith in D."""
    if card.side:
        return [card.side]
    for part in (*card.needs, *card.effects):
        if faith := getattr(part, "faith", None):
            side = "muslim" if faith == "muslim" else "christian"
            return [ENEMY[side] if getattr(part, "whose", "") == "enemy" or part.tag in _ON_THE_ENEMY else side]
    return list(SIDES)


def each(parts):
    return [
        pytest.param(scenario, id, side, part, id=f"{id}-{side}-{getattr(part, 'tag', 'card')}")
        for id, (scenario, card) in CARDS.items()
        if id not in PRINTED
        for side in players(card)
        for part in parts(card)
    ]


EFFECTS = each(lambda card: card.effects)


@pytest.mark.parametrize(("scenario", "id", "side", "effect"), EFFECTS)
def test_an_event_does_what_its_data_and_its_text_say(scenario, id, side, effect):
    CHECKS[effect.tag](Trial(scenario, id, side, focus=effect), effect)


@pytest.mark.parametrize(("scenario", "id", "side", "need"), each(lambda card: card.needs))
def test_an_event_cannot_be_played_without_each_of_its_needs(scenario, id, side, need):
    trial = Trial(scenario, id, side, unmet=need)
    assert not trial.is_playable()
    trial.says(need.text(trial.content))


@pytest.mark.parametrize(("scenario", "id", "side", "card"), each(lambda card: [card]))
def test_an_event_is_for_its_side_and_its_moment_and_is_then_discarded_or_removed(scenario, id, side, card):
    trial = Trial(scenario, id, side)
    state = go_on(trial.play(), "card").state
    assert (id in state.removed, id in state.discards) == (card.once, not card.once)
    assert ("then leaves the game" in trial.text) == card.once
    assert trial.text.startswith(f"{side.title()} only.") == bool(card.side)
    if card.timing != "action":
        assert "event" not in uses(trial.position(side), id)
        trial.says({"battle": "In a battle", "response": "When an enemy force is activated"}[card.timing])
    if card.side:
        game = play(position(scenario=scenario, side=ENEMY[side], hand=[id]), "card:" + id)
        assert not offers(game, "event")
        assert f"It is a {side.title()} event" in [refusal.reason for refusal in game.decision.refusals]


SIEGE_EFFECTS = [
    pytest.param(name, side, effect, id=f"{name}-{side}-{effect.tag}")
    for name, event in COMMON.siege_events.items()
    for side in SIDES
    for effect in event.effects
]


@pytest.mark.parametrize(("name", "side", "effect"), SIEGE_EFFECTS)
def test_a_siege_event_does_what_its_data_and_its_text_say(name, side, effect):
    scenario, id = next((scenario, id) for id, (scenario, card) in CARDS.items() if card.siege == name)
    CHECKS[effect.tag](SiegeTrial(scenario, id, side, focus=effect), effect)


def test_every_card_and_every_siege_event_has_a_test():
    assert len(CARDS) == 60 + 50
    assert {case.values[1] for case in EFFECTS} == CARDS.keys() - PRINTED.keys()
    assert {case.values[0] for case in SIEGE_EFFECTS} == {card.siege for _, card in CARDS.values()}
    assert {case.values[-1].tag for case in (*EFFECTS, *SIEGE_EFFECTS)} <= CHECKS.keys()
    for id, name in PRINTED.items():
        assert f'"card:{id}", "event"' in (Path(__file__).parents[1] / "special" / name).read_text()

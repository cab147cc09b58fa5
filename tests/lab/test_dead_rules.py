"""`check` warns of what can never act, and of what never did."""

import pytest

from khgame.lab import trial_games

CARD = """
base = "field-of-blood"
[card.X2]
name = "Trial"
ops = 1
siege = "sortie"
{}
"""


@pytest.fixture(autouse=True)
def _fewer_games(monkeypatch):
    monkeypatch.setattr(trial_games.Trials.__init__, "__defaults__", ((), 10))


def warnings(host, text, *flags):
    return [line.partition(": warning: ")[2] for line in host.run(["check", host.write(text), *flags]).err.splitlines()]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ('needs = [{ if = "turn", at_least = 3 }]', "the game ends after turn 2"),
        ('needs = [{ if = "role", role = "attacker" }]', "it asks about a battle"),
        (
            'needs = [{ if = "all", of = [{ if = "dead", leader = "roger" }, { if = "captured", leader = "roger" }] }]',
            "both",
        ),
        ('needs = [{ if = "happened", card = "1" }]', "never leaves the deck"),
        (
            'needs = [{ if = "any", at_least = 2, of = [{ if = "turn" }, { if = "holds", spaces = ["Banyas"] }] }]',
            "not a stronghold",
        ),
    ],
)
def test_a_card_that_can_never_be_played_is_named_with_the_reason(host, keys, why):
    (warning,) = warnings(host, CARD.format(f'effects = [{{ effect = "draw" }}]\n{keys}'), "--quick")
    assert warning.startswith("card.X2.needs[1]: 'Trial' can never take effect")
    assert why in warning


def test_a_latest_turn_needs_a_victory_that_wins_at_once(host):
    text = 'base = "D"\n[[add.victory]]\nname = "Quick"\nwinner = "muslim"\nneeds = [{ if = "turn", at_most = 2 }]'
    assert "give it `at_once = true`" in warnings(host, text, "--quick")[0]


@pytest.mark.slow
def test_trial_games_name_the_effect_the_rule_and_the_victory_that_never_acted(host):
    text = CARD.format('effects = [{ effect = "award", vp = 1 }, { effect = "modify", what = "battle", by = 1 }]')
    text += '[[add.special]]\nrule = "no-wintering"\nprovinces = ["cyprus"]\nnatives = "antioch"\n'
    text += '[[add.victory]]\nname = "Ruin"\nwinner = "muslim"\n'
    text += 'needs = [{ if = "losses", side = "christian", at_least = 400 }]'
    assert warnings(host, text) == [
        "card.X2.effects[2]: this effect of 'Trial' never did anything in 18 trial games",
        "special[2]: the 'no-wintering' rule never acted in 18 trial games",
        "victory[3]: 'Ruin' never decided a game in 18 trial games",
    ]


@pytest.mark.slow
def test_a_card_of_which_nothing_ever_came_is_named_once_in_errata_too(host):
    dead = 'effects = [{ effect = "halt" }, { effect = "draw" }]'
    assert warnings(host, CARD.format(dead)) == ["card.X2: the event of 'Trial' never did anything in 18 trial games"]
    errata = 'errata = "kingdom"\ncard.1.effects = [{ effect = "draw" }]\ncard.1.needs = []\n'
    errata += 'card.A1.effects = [{ effect = "halt" }]'
    assert [each.partition(":")[0] for each in warnings(host, errata)] == ["card.A1.effects[1]"]


@pytest.mark.slow
def test_a_battles_rule_and_a_chapters_card_are_tried_too(host):
    battle = 'base = "civitate"\n[[add.special]]\nrule = "pause"\narmy = "papal"\nflight_points = 90\ntoward = "west"'
    assert warnings(host, battle) == ["special[3]: the 'pause' rule never acted in 18 trial games"]
    chapter = 'base = "chronicle-begins"\n[events.rich]\nname = "Riches"\ncopies = 6\n'
    effects = "effects = [{{ if = {{ cities = {} }}, gain = {{ coins = 1 }} }}]"
    assert warnings(host, chapter + effects.format(19)) == [
        "events.rich: 'Riches' never did anything in 18 trial games"
    ]
    assert warnings(host, chapter + effects.format(1)) == []


@pytest.mark.parametrize(
    ("needs", "why"),
    [
        ('{ if = "dead", leader = "guy" }, { if = "not", of = [{ if = "dead", leader = "guy" }] }', "the opposite"),
        ('{ if = "not", of = [{ if = "turn", at_least = 2 }] }', "at_once = true"),
        ('{ if = "any", of = [{ if = "turn", at_most = 2 }] }', "at_once = true"),
    ],
)
def test_a_victory_that_contradicts_itself_or_the_calendar_is_named(host, needs, why):
    text = f'base = "D"\n[[add.victory]]\nname = "Odd"\nwinner = "muslim"\nneeds = [{needs}]'
    assert why in warnings(host, text, "--quick")[0]


@pytest.mark.slow
def test_an_effect_that_is_only_done_if_able_and_never_is_able_is_named(host):
    effects = '{ effect = "draw" }, { effect = "raze-castle", spaces = ["Banyas"], if_able = true }'
    found = warnings(host, CARD.format(f"effects = [{effects}]"))
    assert [each for each in found if each.startswith("card.X2.effects[2]")]

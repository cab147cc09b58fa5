"""A bull, a plan and an oath reach nobody else."""

import json

import pytest

import khgame
from khgame.games.outremer.rules import decks
from tests.games.outremer.build import BASE, MERCHANTS, VASSALS, A, E, J, T, until


def all_that_is_shown(game, seat):
    view = game.view(seat)
    return json.dumps([view.to_dict(), view.logged, [(line.text, line.details) for line in view.lines()]])


@pytest.mark.parametrize("kind", ["keep", "ask-oath", "plan"])
def test_whatever_a_state_seals_the_others_are_shown_the_same(kind):
    game = until(khgame.new_game(VASSALS, seed=2), lambda game: game.decision.kind == kind)
    asked, shown = game.decision, set()
    for option in asked.ids:
        (twin := game.clone()).choose(option, asked.seat)
        shown.add(tuple(all_that_is_shown(twin, seat) for seat in (*game.seats, None) if seat != asked.seat))
    assert len(asked.ids) > 2 and len(shown) == 1


@pytest.mark.slow
def test_no_rivals_bull_or_unplayed_oath_is_named_until_the_scoring():
    game, plans = khgame.new_game(VASSALS, seed=4), {}
    scenario = game.content.scenario
    while not game.state.scores:
        state, decision = game.state, game.decision
        if decision.kind in ("plan", "turn", "ask-oath"):
            known = {*state.oaths[J], *state.decks["oaths"].discards, *(bond.oath for bond in state.bonds)}
            secrets = [
                (id, scenario.oaths[id].name) for seat in (T, A, E) for id in state.oaths[seat] if id not in known
            ]
            secrets += [(state.bulls[seat], f"bull is {scenario.bulls[state.bulls[seat]].name}") for seat in (T, A, E)]
            shown = all_that_is_shown(game, J)
            assert not [id for id, name in secrets if f'"{id}"' in shown or name in shown]
        choice, plans[decision.seat] = game.rules.policy.answer(state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    assert game.view(J).position.states[T].bull == game.state.bulls[T]


def test_a_resample_deals_afresh_bulls_plans_oaths_and_the_cards_that_sit_out():
    game = until(khgame.new_game(VASSALS, seed=2), lambda game: game.decision.kind == "plan")
    game.choose(game.decision_for(T).ids[5], T)
    worlds = [game.resample(J, seed).state for seed in range(12)]
    for secret in ("bulls", "sealed", "oaths"):
        assert len({getattr(each, secret)[T] for each in worlds}) > 3
    assert {(each.bulls[J], each.oaths[J]) for each in worlds} == {(game.state.bulls[J], game.state.oaths[J])}
    game = khgame.new_game(MERCHANTS, seed=1)
    assert len({game.resample(J, seed).state.decks["tactics_high"].unseen for seed in range(12)}) > 1


def test_a_bots_choices_do_not_depend_on_a_rivals_bull():
    game = until(khgame.new_game(BASE, seed=3), lambda game: game.state.round == 3 and game.decision.kind == "plan")
    other = game.clone()

    def change_bull(state):
        decks.shuffle_in(state, "bulls", state.bulls[T])
        state.bulls = {**state.bulls, T: next(id for id in state.decks["bulls"].pile if id != state.bulls[T])}
        decks.take(state, "bulls", state.bulls[T])

    other.edit(change_bull)
    assert other.state.bulls != game.state.bulls
    assert game.resample(J, 1).state == other.resample(J, 1).state
    assert khgame.bot("captain", 1).choose(game, J) == khgame.bot("captain", 1).choose(other, J)

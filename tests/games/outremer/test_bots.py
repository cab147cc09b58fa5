"""Positions with a plainly right answer."""

import pytest

import khgame
from khgame.games.outremer.pieces import Slot
from khgame.games.outremer.rules import faith, planning, turns
from tests.games.outremer.build import (
    BASE,
    CRESCENT,
    STARTING,
    VASSALS,
    A,
    J,
    T,
    city,
    ordering,
    position,
    realm,
    until,
)
from tests.games.outremer.test_chapters import sworn

NO_MARKET = {"tactics_low": [], "tactics_high": []}


def played(game):
    """The captain finishes what the position has begun."""
    return until(game, lambda game: game.decision.kind == "plan")


def test_it_musters_where_the_coming_raid_would_take_a_city():
    game = played(ordering("muster", cities={"acre": (J, 1, 3)}, market=NO_MARKET))
    assert game.view(J).position.raids["acre"].margin >= 0


def test_it_marches_to_a_city_that_would_fall():
    game = played(
        ordering("march", cities={"acre": (J, 1, 2), J: (J, 1, 5), "damascus": ("", 3, 6), "tadmur": ("", 3, 6)})
    )
    assert game.view(J).position.raids["acre"].margin >= 0


def test_it_plans_a_muster_when_its_only_city_would_fall():
    game = position(planning.Plan(T), cities={T: (T, 1, 1)}, token=1, phase="planning")
    assert khgame.bot("captain").choose(game).startswith("plan:inner:")


def test_it_takes_a_weak_city_and_leaves_a_strong_one():
    assert city(played(ordering("march", "enhanced", cities={J: (J, 1, 9), "tadmur": ("", 2, 1)})), "tadmur")[0] == J
    assert played(ordering("march")).state.cities_of(J) == [J] and city(played(ordering("march")), J)[2] == 4


def holy(game, seat):
    return list(faith.holy_lands(game.state).values()).count(seat)


def test_it_denies_a_rival_who_is_one_holy_land_short():
    held = {
        J: {"bishops": [(J, 2), ("acre", 1)]},
        T: {"bishops": [(id, 2) for id in (T, "acre", "baalbek", "tortosa")]},
    }
    assert holy(played(ordering("preach", **held)), T) == 3


@pytest.mark.parametrize(("influence", "ends"), [(30, True), (-30, False)])
def test_it_ends_the_game_only_when_it_would_win(influence, ends):
    bishops = [(id, 2) for id in (J, "acre", "damascus", "tadmur")] + [("aleppo", 1)]
    assert (
        bool(played(ordering("preach", jerusalem={"bishops": bishops, "influence": influence})).state.endings) == ends
    )


@pytest.mark.parametrize(("bull", "raised"), [("the-cities", True), ("the-treasury", False)])
def test_it_pursues_its_bull(bull, raised):
    cities, market = {J: (J, 2, 4), "acre": (J, 2, 4)}, {"buildings_low": [], "buildings_high": []}
    game = played(ordering("build", round=6, cities=cities, market=market, jerusalem={"bull": bull, "coins": 5}))
    assert (3 in (city(game, J)[1], city(game, "acre")[1])) == raised


def test_it_keeps_a_cheap_oath_and_breaks_one_that_would_lose_its_city():
    assert (
        played(sworn("aid-in-silver", position, turns.Turn(J), jerusalem={"coins": 5})).state.bonds[0].status == "kept"
    )
    game = sworn("castle-guard", position, turns.Turn(J), cities={J: (J, 1, 4)}, token=2)
    assert played(game).state.bonds[0].status == "open"


def test_it_sets_spies_and_rebels_on_the_leader_and_quells_one_that_hurts():
    held = {"spies": ("clerk", "pretender"), "coins": 6, "slots": (Slot(rebel="dissenting-clergy", employer=T),)}
    game = played(position(turns.Turn(J), chapter=VASSALS, seats=(J, T, A), jerusalem=held, antioch={"influence": 9}))
    assert (realm(game).slots, realm(game, A).slots) == ((Slot("clerk", A),), (Slot(rebel="pretender", employer=J),))


def test_it_stirs_unrest_where_that_topples_a_city():
    cities = {"acre": (T, 1, 6), "tortosa": (T, 1, 2), T: (T, 1, 3)}
    game = played(position(turns.Turn(J), cities=cities, jerusalem={"rescripts": ("truce-revoked",)}))
    assert game.state.cities["acre"].unrest == 2


def test_in_the_last_chapter_it_attacks_zengi_where_he_is_cornered_and_stirs_no_unrest():
    cities = {"damascus": (T, 1, 3), "baalbek": (T, 1, 3), J: (J, 1, 9), "acre": ("", 2, 3), "tadmur": ("", 1, 2)}
    held = {"tactics": (*STARTING, "fighting-march", "counter-ambush"), "rescripts": ("truce-revoked",)}
    game = played(
        ordering(
            "march", "enhanced", chapter=CRESCENT, zengi="acre", round=4, token_round=5, cities=cities, jerusalem=held
        )
    )
    assert "zengi" in game.state.endings and not any(each.unrest for each in game.state.cities.values())


@pytest.mark.slow
def test_the_marshal_plays_a_whole_chapter_and_beats_random_play():
    game = khgame.new_game(VASSALS, seed=1, options={"states": (J, T)})
    players = {J: khgame.bot("marshal-easy", 1), T: khgame.bot("random", 1)}
    while decision := game.decision:
        game.choose(players[decision.seat].choose(game))
    assert game.result.winners == (J,)


def test_it_never_attacks_a_state_that_is_sure_to_win():
    chances = []
    for seed in range(8):
        game = khgame.new_game(BASE, seed, {"states": (J, T, A)})
        while until(game, lambda game: game.state.battle and all(game.state.battle.sides)).decision:
            decision = game.decision
            if decision.kind == "maneuver" and not game.state.battle.maneuver:
                chances.append(max(each.caption.odds[0].chances["win"] for each in decision.options))
            until(game, lambda game: not game.state.battle)
    assert len(chances) > 4 and set(chances) == {1}

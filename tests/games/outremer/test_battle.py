"""Battles, terrain and the odds that are shown."""

from statistics import fmean

import pytest

from khgame.games.outremer.entries import BattleEnded
from khgame.games.outremer.rules import battle_odds
from tests.games.outremer.build import (
    BASE,
    CRESCENT,
    MERCHANTS,
    STARTING,
    J,
    T,
    attacking,
    city,
    logged,
    offered,
    ordering,
    pay,
    play,
    realm,
    saracens_hold,
    store,
    until,
)


def duel(attackers, defenders, own=(), theirs=(), where="acre", level=1, **more):
    """Jerusalem attacks a city of Tripoli's."""
    more[J], more[T] = {"tactics": own, **more.get(J, {})}, {"tactics": theirs, **more.get(T, {})}
    return attacking(where, attackers, cities={where: (T, level, defenders), **more.pop("cities", {})}, **more)


def test_an_empty_city_is_captured_at_once_with_its_influence_and_a_new_governor():
    game = attacking("acre", 2, cities={"acre": (T, 3, 0, "melisende", ("wine",))}, tripoli={"bishops": [("acre", 1)]})
    acre = game.state.cities["acre"]
    assert (city(game, "acre"), acre.workshops, realm(game, T).bishops) == ((J, 2, 2), ("wine",), (("acre", 1),))
    assert acre.governor not in ("", "melisende") and game.state.decks["governors"].under == ("melisende",)
    assert realm(game).influence >= 3 and logged(game, BattleEnded) == []


@pytest.mark.parametrize(("attackers", "holder", "influence"), [(4, T, 2), (5, J, 0)])
def test_the_attacker_must_be_stronger_than_the_defenders_units_and_level(attackers, holder, influence):
    game = duel(attackers, 2, level=2)
    assert (city(game, "acre")[0], realm(game, T).influence) == (holder, influence)
    assert (city(game, J)[2], city(game, T)[2]) == ((4, 4) if holder == T else (0, 6))


def test_four_maneuvers_alternate_and_a_pass_keeps_the_later_one():
    game, asked = duel(3, 3, ("close-ranks",), ("close-ranks",)), []
    for choice in ("pass", "pass", "play:close-ranks", "accept", "play:close-ranks"):
        asked.append((game.decision.seat, game.decision.kind))
        play(game, choice)
    assert asked == [(J, "maneuver"), (T, "maneuver"), (J, "maneuver"), (T, "block"), (T, "maneuver")]


def test_a_block_stops_one_half_and_both_tactics_are_spent():
    game = play(duel(3, 3, ("spear-wall", "archers"), ("advance", "archers")), "play:spear-wall", "block:top:advance")
    battle = game.state.battle
    assert (battle.units, battle.edge, realm(game).spent, realm(game, T).spent) == (
        (3, 2),
        (0, 0),
        ("spear-wall",),
        ("advance",),
    )


def test_the_maneuvers_stop_when_a_side_has_no_units_but_its_volley_still_strikes():
    game = duel(1, 1, ("spear-wall",), ("archers", "close-ranks"))
    play(game, "pass", "play:archers", "accept", "play:spear-wall", "accept")
    assert (city(game, "acre"), realm(game, T).ready) == ((T, 1, 0), ["close-ranks"])


def test_units_with_no_retreat_are_destroyed():
    game = duel(5, 2, where="tadmur")
    assert (city(game, "tadmur"), city(game, T)[2]) == ((J, 1, 5), 4)


def test_a_rally_stops_at_twelve_units():
    game = play(duel(4, 8, ("brother-knights", "archers"), cities={"tadmur": (J, 1, 7)}), "play:brother-knights")
    assert game.state.battle.units[0] == 5


def test_the_saracens_block_by_the_mark_and_the_state_picks_their_retreat():
    game = saracens_hold(attacking("acre", 7, cities={"baalbek": ("", 2, 6)}), "cut-the-supplies")
    play(game, "play:archers", "accept", "pass", "accept")
    assert game.decision.kind == "retreat" and offered(game, "to") == ["baalbek", "damascus"]
    (ended,) = logged(play(game, "to:baalbek"), BattleEnded)
    assert (dict(ended.attack)["edge"], dict(ended.defence)["units"], city(game, "baalbek")[2]) == (0, 2, 6)


def test_saracens_who_win_keep_from_one_unit_to_six():
    game = saracens_hold(
        attacking("acre", 1, cities={"acre": ("", 2, 6)}, jerusalem={"tactics": ("advance",)}), "town-militia"
    )
    assert city(play(game, "pass", "accept", "pass", "accept"), "acre") == ("", 2, 6)
    game = saracens_hold(
        attacking("acre", 1, cities={"acre": ("", 2, 1)}, jerusalem={"tactics": ("archers",)}), "naphtha"
    )
    assert (city(play(game, "play:archers"), "acre"), city(game, J)[2]) == (("", 2, 1), 0)


def test_saracens_take_spice_first_and_the_highest_rescript():
    held = {"tactics": ("advance",), "spice": 1, "iron": 3, "rescripts": ("alms", "legate")}
    assert store(play(saracens_hold(attacking("acre", 2, jerusalem=held), "cut-the-supplies"), "pass", "accept")) == {
        "iron": 3
    }
    assert realm(
        play(saracens_hold(attacking("acre", 2, jerusalem=held), "askari-guard"), "pass", "accept")
    ).rescripts == ("alms",)


def test_a_harbour_brings_one_unit_for_a_coin_before_or_after_a_card_and_only_once():
    facts = {"terrain": True, "cities": {"tortosa": (J, 1, 3), "tadmur": (J, 1, 1)}, J: {"coins": 2}}
    game = duel(2, 5, ("close-ranks",), **facts)
    assert offered(game, "ship") == ["tortosa"]
    assert offered(play(game.clone(), "ship:tortosa"), "ship") == []
    play(game, "play:close-ranks", "ship:tortosa")
    assert (city(game, J)[2], city(game, "tortosa")[2], store(game)) == (3, 2, {"coins": 1})
    assert offered(duel(2, 5, ("close-ranks",), **facts | {"terrain": False}), "ship") == []


@pytest.mark.parametrize(("token", "most"), [("basic", 3), ("enhanced", 5)])
def test_a_march_into_mountains_is_worth_one_less(token, most):
    game = play(ordering("march", token, terrain=True, cities={J: (J, 1, 9)}), "march:damascus")
    assert offered(game, "send")[0] == f"jerusalem:{most}"


def test_the_mountains_cost_their_point_once_a_march_in_a_states_own_city_too():
    game = ordering("march", terrain=True, cities={"damascus": (J, 1, 2)})
    assert (
        play(game, "march:damascus", "send:jerusalem:1", "march:jerusalem", "send:damascus:1").state.order.points == 1
    )


@pytest.mark.parametrize(("held", "attackers"), [({"horses": 1}, 4), ({"coins": 1}, 4), ({}, 3)])
def test_a_forest_costs_the_attacker_horses_or_a_retreat(held, attackers):
    game = attacking("homs", 4, "damascus", terrain=True, jerusalem=held)
    assert (game.state.battle.units[0], store(game)) == (attackers, {})


def test_a_retreat_from_a_desert_loses_a_unit_on_either_side():
    assert city(duel(2, 4, where="tadmur", terrain=True), J)[2] == 1
    game = saracens_hold(attacking("tadmur", 9, terrain=True, jerusalem={"tactics": ("advance",)}), "cut-the-supplies")
    assert city(play(game, "pass", "accept", "pass", "accept", "to:edessa"), "edessa")[2] == 3 + 2


def test_a_river_gives_the_defender_a_volley_but_not_in_an_empty_city():
    facts = {"where": "apamea", "source": "homs", "terrain": True}
    assert city(duel(4, 2, **facts), "apamea")[0] == T
    assert city(duel(4, 2, **facts | {"terrain": False}), "apamea")[0] == J
    assert city(duel(1, 0, **facts), "apamea") == (J, 1, 1)


def test_a_half_that_is_paid_for_can_be_declined_and_a_volley_is_paid_for_when_it_strikes():
    game = duel(3, 3, ("bought-mail", "hired-slingers"), chapter=MERCHANTS, jerusalem={"coins": 2})
    play(game, "play:bought-mail", "decline", "play:hired-slingers")
    assert (game.decision.kind, game.state.battle.maneuver, game.state.battle.units) == ("offer", 4, (3, 3))
    assert (city(pay(game, "accept"), "acre")[0], city(game, T)[2], realm(game).coins) == (J, 5, 1)


def test_a_capture_with_one_unit_and_a_battle_of_great_tactics_are_achievements():
    game = duel(1, 5, ("sappers", "night-assault"), ("siege-tower", "men-at-arms"))
    play(
        game, "play:sappers", "accept", "play:siege-tower", "accept", "play:night-assault", "accept", "play:men-at-arms"
    )
    assert realm(game, T).achievements == ("legendary",)
    assert realm(play(duel(1, 1, ("spear-wall",)), "play:spear-wall")).achievements == ("one-is-enough",)


def fought_out(game, seed):
    game = game.resample(None, seed)
    return logged(until(game, lambda game: game.state.battle is None), BattleEnded)[-1].won


@pytest.mark.slow
@pytest.mark.parametrize(
    ("units", "tactics", "facts"),
    [
        (5, (), {}),
        (6, (), {}),
        (3, ("spear-wall", "flank-attack"), {}),
        (6, ("parley",), {"chapter": CRESCENT, "zengi": "acre"}),
        (5, ("night-watch",), {"chapter": CRESCENT, "zengi": "homs"}),
    ],
)
def test_the_chance_against_saracens_is_what_the_rules_give(units, tactics, facts):
    facts = {"chapter": BASE, J: {"tactics": STARTING + tactics}, **facts}
    shown = battle_odds.of_attack(ordering("march", cities={J: (J, 1, units)}, **facts).state, J, "acre", units)
    game = attacking("acre", units, **facts)
    assert 0.1 < shown < 0.95
    assert fmean(fought_out(game, seed) for seed in range(500)) == pytest.approx(shown, abs=0.06)


def can_force_a_win(game):
    """By trying every option of the real rules."""
    if game.state.battle is None:
        return logged(game, BattleEnded)[-1].won
    ways = (can_force_a_win(play(game.clone(), id)) for id in game.decision.ids)
    return any(ways) if game.decision.seat == J else all(ways)


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        (("advance", "archers", "mangonels"), ("close-ranks", "turcopoles")),
        (("parley", "archers"), ("advance", "archers", "crossbows")),
        (("ladders",), ("close-ranks",)),
    ],
)
def test_the_result_against_a_state_is_that_of_best_play(own, theirs):
    facts, shown, forced = {J: {"tactics": own}, T: {"tactics": theirs}}, [], []
    for units in range(1, 11):
        cities = {"acre": (T, 1, 3), J: (J, 1, units)}
        shown.append(battle_odds.of_attack(ordering("march", cities=cities, **facts).state, J, "acre", units))
        forced.append(can_force_a_win(attacking("acre", units, cities=cities, **facts)))
    assert shown == forced and set(shown) == {True, False}

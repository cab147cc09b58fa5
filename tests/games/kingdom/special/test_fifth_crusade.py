"""Scenario E: Mosul, the quarrel over Antioch, and Hugh of Cyprus."""

from functools import partial

import pytest

from tests.games.kingdom import build
from tests.games.kingdom.build import (
    army,
    asked,
    begin_year,
    end_year,
    follow_suggestions,
    opening,
    options,
    outside,
    owner,
    play,
    pool,
    where,
)

position = partial(build.position, scenario="E")


def test_e_the_seljuks_hold_mosul_with_no_forces_and_may_muster_there():
    assert (owner(opening("E"), "mosul"), "mosul" in opening("E").view().position.stacks) == ("seljuks", False)
    game = play(begin_year(position(pool("emir", 4))), "muster:mosul", "go")
    assert (where(game, "emir"), len(outside(game, "christian", "mosul").units)) == ("mosul", 4)


def test_e_the_armenians_start_in_antioch_and_hold_it():
    game = opening("E")
    assert (owner(game, "antioch"), outside(game, "neutral", "antioch").leaders) == ("armenia", ("leo-ii",))
    assert (game.state.control["antioch"], game.state.sieges) == ("antioch", {})


@pytest.mark.parametrize(
    ("leader", "route", "expected"),
    [("john", "beirut tripoli", ("muslim", "neutral")), ("al-muazzam", "aleppo antioch", ("neutral", "christian"))],
)
def test_e_antioch_or_armenia_joins_the_other_side_alone_when_attacked(leader, route, expected):
    start, to = route.split()
    game = play(build.marching(army(leader, 2, at=start), scenario="E", printed=True), "march:" + to)
    assert (game.state.alignment["antioch"], game.state.alignment["armenia"]) == expected


HUGH_WITH_THE_CRUSADE = army("pelagius hugh", 2, at="acre")


def stay_where_possible(game):
    while asked(game) == "quarter":
        play(game, *(f"bring:{leader}" for leader in options(game, "bring")), "go")
    return game


def test_e_hugh_demobilizes_after_turn_one_and_must_muster_in_cyprus():
    game = stay_where_possible(end_year(position(HUGH_WITH_THE_CRUSADE)))
    assert where(game, "hugh") == "pool"
    assert options(game) == {"place:limassol", "place:nicosia", "place:famagusta"}
    assert where(play(game, "place:nicosia"), "hugh") == "nicosia"
    plain = stay_where_possible(end_year(position(HUGH_WITH_THE_CRUSADE, without="home-leader")))
    assert where(plain, "hugh") == "acre"


def test_e_hugh_musters_in_cyprus_in_later_turns_too():
    game = follow_suggestions(begin_year(position(pool("hugh", 1), turn=3)), until="muster first")
    assert where(game, "hugh") in {"limassol", "nicosia", "famagusta"}


@pytest.mark.parametrize("turn", [2, 3])
def test_e_hugh_goes_home_every_winter(turn):
    game = stay_where_possible(end_year(position(HUGH_WITH_THE_CRUSADE, turn=turn)))
    assert options(game) == {"place:limassol", "place:nicosia", "place:famagusta"}

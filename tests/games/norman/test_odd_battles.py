"""Legal play in a user's battle, however odd, keeps the invariants and its previews."""

from collections import Counter

import pytest

import khgame
from khgame.games.norman.special.arrivals import Arrival
from khgame.games.norman.special.exits import Exit
from khgame.lab.conformance import Depth, check_game
from tests.games.norman.build import at, moved, offered, play, skirmish, unit
from tests.games.norman.odd_battles import checked_play, odd_battle

EXIT = Exit("foe", "2010", 9)


def arriving(gates):
    """The rear is about to come on, where the north has its exit."""
    units = unit("van PK 1", "1510"), unit("rear MM 1", None), unit("rear MM 2", None), unit("foe PK 1", "0410")
    special = EXIT, Arrival("rear", gates, needs=1, standard_at_start=True)
    game = skirmish(*units, special=special, leaders={"rear": ""})
    return play(game, "pass", "pass", "battle:rear", dice=[9])


@pytest.mark.parametrize("gates", ["2009-2011", "2010"])
def test_an_arrival_does_not_enter_on_the_enemys_exit_and_is_not_shut_out_by_it(gates):
    game = arriving(gates)
    places = offered(play(game.clone(), "unit:rear-mm1"), "to")
    assert ("2009" in places, "2010" in places) == (True, False)
    assert len(play(game, "enter").state.fighting("rear")) == 2


def test_a_save_in_which_the_first_release_let_one_enter_there_opens_and_no_other_follows_it(tmp_path):
    game = moved(
        arriving("2009-2011"),
        rear_mm1={"hex": "2010", "status": "normal"},
        rear_mm2={"hex": "2011", "status": "normal"},
    )
    assert list(game.rules.faults(game.state)) == ["a unit stands only where it may go: rear-mm1"]
    game.edit(lambda state: setattr(state, "edition", 1))
    khgame.save(game, tmp_path / "old.json")
    game = khgame.load(tmp_path / "old.json")
    play(game, f"shift:{game.content.field.grid.direction('2011', '2010')}")
    assert (at(game, "rear-mm1")[0], at(game, "rear-mm2")[0]) == ("2009", "2011")


def test_the_sandbox_does_not_offer_to_put_a_unit_on_the_enemys_exit():
    game = skirmish(unit("van PK 1", "1510"), unit("foe PK 1", "0410"), special=(EXIT,))
    put = game.rules.edits(game.state, "2010")[0]
    assert [each.label for each in put.choices()] == ["Put Foe PK 1 in 2010"]


def test_a_late_standard_can_be_placed_when_no_friend_is_fit_to_fight():
    units = unit("van PK 1", "1910", status="retired"), unit("rear MM 1", None), unit("foe PK 1", "0410")
    game = skirmish(*units, special=(Arrival("rear", "2010", needs=1),), leaders={"rear": ""})
    assert play(game, "pass", "pass", "battle:rear", "to:1818", dice=[9]).state.standards["rear"] == "1818"


@pytest.mark.parametrize("seed", range(3))
def test_the_start_of_an_odd_battle(seed, tmp_path):
    assert checked_play(odd_battle(seed, tmp_path), seed, seed / 2, most=150)


@pytest.mark.slow
def test_odd_battles_to_their_ends_with_every_kind_of_roll_compared(tmp_path):
    compared = Counter()
    for seed in range(40):
        compared += checked_play(odd_battle(seed, tmp_path), seed, seed % 3 / 2)
    assert compared.keys() == {
        *("attack", "fire", "return fire", "reaction fire", "continuation", "seizure"),
        *("reluctance", "counter-charge", "withdrawal", "bad ground", "pursuit"),
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40, 50))
def test_an_odd_battle_conforms(seed, tmp_path):
    assert check_game(odd_battle(seed, tmp_path), seed, Depth()).failure is None

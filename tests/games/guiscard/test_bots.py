"""Positions with a plainly right answer, and whole games."""

import pytest

import khgame
from khgame.bots import Seat, make_bot
from khgame.games.guiscard.rules.reorganising import Reorganise
from khgame.games.guiscard.rules.summons import Loot
from khgame.games.guiscard.state import Meeting
from khgame.lab.batch import play_out
from tests.games.guiscard.build import BLUES, REDS, campaign, fight, hex_of, play, until

N, P, B = "norman", "papal", "byzantine"
ARMY = "CO7 HC*4 MI*6 AR*4"


def choice(game, name="captain"):
    return make_bot(name, 1).choose(Seat(game, game.decision.seat))


def marched(game):
    """The hex in which the first group to act ends its turn."""
    number = game.decision.sheet
    return until(game, lambda decision, _: (decision.kind, decision.sheet) != ("march", number)).state.group(number).hex


def test_he_weighs_a_group_by_its_troops_and_not_its_number():
    for own, other, answer in (("CO5 HC*7", "CO5 PE*9", "attack"), ("CO5 PE*11", "CO5 HC*7", "hold")):
        game = campaign((N, "0608", own), (P, "0609", other))
        game = play(game, "done") if game.decision.seat == P else game
        assert choice(play(game, "to:0609", dice=(6, 6))) == answer


def test_a_weak_group_goes_inside_its_walls_and_refuses_a_hopeless_fight():
    assert choice(play(campaign((N, "0611", ARMY), (B, "trani", "CO3 LI*5")), "to:0612")) == "inside"
    assert choice(play(campaign((N, "0608", ARMY), (P, "0609", "CO3 KO*3")), "to:0609", dice=(10, 1))) == "refuse"


@pytest.mark.parametrize(("own", "turn", "answer"), [("CO5 LI*11", 9, "wait"), ("CO5 HC*8 MI*9 AR*8", 16, "assault")])
def test_he_besieges_while_there_is_time_and_storms_when_there_is_none(own, turn, answer):
    game = campaign((N, "rossano", own, 6), turn=turn)
    assert choice(play(game, "summon", dice=(5, 10, 1))) == answer


def test_he_takes_a_weak_place_that_is_in_reach():
    places = {id: {"owner": N} for id in ("civitate", "siponto", "trani", "potenza")}
    assert marched(campaign((N, "0409", "CO5 HC*2 MI*4"), places=places)) == hex_of("monte-santangelo")


def test_he_draws_loads_for_an_army_and_hires_early_but_not_at_the_end():
    assert choice(campaign((N, "melfi", ARMY), steps=[])).startswith("give:melfi")
    assert choice(campaign(steps=[], purse=200)) == "hire:10"
    assert choice(campaign(steps=[], purse=200, turn=16)) == "done"


def test_he_sends_a_convoy_to_a_siege_that_is_short():
    game = campaign((N, "trani", ARMY), steps=[], places={"trani": {"besieger": N}})
    assert choice(game) == "give:canosa:1:new"
    assert marched(
        play(campaign((N, "canosa", "", 3), (N, "trani", ARMY), places={"trani": {"besieger": N}}), "done")
    ) == hex_of("trani")


def test_a_band_joins_the_commander_whom_it_finds():
    game = until(
        campaign((N, "melfi", "CO5 LI*5"), (N, "melfi", "MI*6"), steps=[Reorganise(N)]),
        lambda decision, _: decision.kind == "stores",
    )
    assert [len(each.men) for each in game.state.groups] == [12]


@pytest.mark.parametrize(("turn", "answer"), [(3, "loot"), (15, "spare")])
def test_he_loots_early_and_spares_late(turn, answer):
    meeting = Meeting("summons", "0808", 1, (N, P), (9, 9), "0808")
    assert choice(campaign((N, "melfi", ARMY), steps=[Loot(N, "melfi")], turn=turn, meeting=meeting)) == answer


def test_the_captain_leaves_a_fight_to_the_drill_and_the_marshal_does_not():
    game = khgame.new_game("olivento", seed=1)
    assert (choice(game), choice(game, "marshal-easy")[:4]) == ("drill", "man:")


def test_the_marshal_gathers_on_a_wounded_man():
    game = fight(
        {"0603": "MI", "0803": "MI", "0704": "LI!"} | REDS,
        {"0706": "GD!", "0309": "MI"} | BLUES,
        turn=2,
        drilled=(False, True),
    )
    marshal = make_bot("marshal-easy", 1)
    while game.decision.kind != "strike":
        game.choose(marshal.choose(Seat(game, "red")))
    beside, men = game.state.ground.beside["0706"], game.state.fight.fighters
    assert men[0].hex in beside and men[1].hex in beside


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["calabria", "melfi", "popes-war"])
def test_the_captain_beats_random_play_from_any_seat(scenario):
    for seed in range(6):
        game = khgame.new_game(scenario, seed=seed)
        own = game.seats[seed % len(game.seats)]
        list(
            play_out(game, {seat: make_bot("captain" if seat == own else "random", seed, seat) for seat in game.seats})
        )
        assert game.result.winners == (own,)

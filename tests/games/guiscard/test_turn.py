"""The steps of a turn before the march, its end, and victory."""

import pytest

from khgame.games.guiscard.rules import sequence, victory
from khgame.games.guiscard.rules.landing import Deputy, Land, Ransom
from khgame.games.guiscard.rules.reorganising import Reorganise
from khgame.games.guiscard.rules.stores import Stores
from khgame.games.guiscard.rules.supply import Supply
from khgame.games.guiscard.state import Arrival, Captive
from tests.games.guiscard.build import campaign, deeds, hex_of, men, offered, play

TEN, N, P, B = "CO5 LI*9", "norman", "papal", "byzantine"
HELD = {"captives": (Captive(N, P, men("CO4!")[0]),)}


def test_each_seat_finishes_a_step_before_the_next_begins():
    groups = (N, "melfi", TEN), (P, "capua", "CO6 LI*9"), (B, "bari", "CO7 LI*9")
    game, asked = campaign(*groups, steps=[sequence.BeginTurn()], purse=50, **HELD), []
    while len(asked) < 10:
        asked.append(f"{game.decision.kind} {game.decision.seat[0]}")
        play(game, "done")
    assert (
        ", ".join(asked)
        == "reorganise n, reorganise p, reorganise b, ransom n, stores n, stores p, stores b, march b, march p, march n"
    )


@pytest.mark.parametrize(
    ("groups", "places", "left"),
    [
        ([(N, "0608", "CO5 LI*8", 3)], {}, [3]),
        ([(N, "0608", TEN, 3)], {}, [2]),
        ([(N, "0608", "CO5 LI*19", 3)], {}, [1]),
        ([(N, "0608", "CO5 LI*4", 3), (N, "0608", "LI*5"), (N, "0608", "", 2)], {}, [3, 0, 1]),
        ([(N, "melfi", TEN, 3)], {}, [3]),
        ([(N, "trani", TEN, 3)], {"trani": {"truces": {N: 9}}}, [3]),
        ([(N, "trani", TEN, 3)], {"trani": {"truces": {N: 8}}}, [2]),
        ([(N, "melfi", TEN, 3), (P, "melfi", "CO5 LI*29", 6)], {"melfi": {"besieger": P}}, [2, 3]),
        ([(B, "trani", TEN, 3), (P, "trani", "CO5 LI*29", 6)], {"trani": {"besieger": P}}, [3, 3]),
    ],
)
def test_ten_men_in_a_hex_eat_a_load_unless_a_place_feeds_them(groups, places, left):
    assert [group.loads for group in campaign(*groups, steps=[Supply()], places=places).state.groups] == left


def test_the_hungry_spend_all_desert_on_a_ten_and_do_not_heal():
    game = campaign((N, "0608", "CO5 HC! LI*18", 1), steps=[Supply()], dice=(1, 10, 10, *[9] * 16))
    (group,) = game.state.groups
    assert (group.men, group.loads, group.hungry) == (men("CO5 HC! LI*16"), 0, True)


@pytest.mark.parametrize(("where", "most"), [("0608", 3), ("trani", 3), ("melfi", 6), ("san-vincenzo", 10)])
def test_wounds_heal_best_at_a_priory(where, most):
    healed = [
        not campaign((N, where, "LI!"), steps=[Supply()], dice=(die,)).state.groups[0].men[0].wounded
        for die in range(1, 11)
    ]
    assert healed == [die <= most for die in range(1, 11)]


def test_a_split_leaves_three_men_on_each_side():
    game = play(campaign((N, "melfi", "CO5 CO4 LI*5", 3), steps=[Reorganise(N)]), "from:1", "take:1", "take:2")
    assert "into:new" not in game.decision.ids
    assert "into:new" in play(game, "take:3", "load").decision.ids
    assert "into:new" not in play(game.clone(), "take:4", "take:5").decision.ids
    play(game, "into:new")
    assert [(each.men, each.loads) for each in game.state.groups] == [(men("CO5 LI*3"), 2), (men("CO4 LI*2"), 1)]


def test_hunger_goes_with_the_men_who_are_split_off():
    game = campaign((N, "0608", TEN), steps=[Supply(), Reorganise(N)], dice=(1,) * 9)
    play(game, "from:1", "take:1", "take:2", "take:3", "into:new")
    assert [each.hungry for each in game.state.groups] == [True, True]


def test_men_pass_between_groups_in_any_number():
    game = campaign((N, "melfi", "CO5 LI*2"), (N, "melfi", "HC*4"), steps=[Reorganise(N)])
    assert [len(each.men) for each in play(game, "from:1", "take:1", "into:2").state.groups] == [2, 5]


def test_a_seat_cannot_split_to_more_than_eight_groups():
    others = [(N, f"020{row}", "LI") for row in range(1, 8)]
    assert offered(campaign((N, "melfi", TEN), *others[:6], steps=[Reorganise(N)]), "from") == ["1"]
    assert campaign((N, "melfi", TEN), *others, steps=[Reorganise(N)]).decision.kind == "stores"


def test_groups_join_up_to_thirty_men_and_convoys_give_only_loads():
    groups = (N, "melfi", "CO5 LI*25"), (N, "melfi", "HC*4"), (N, "melfi", "PE*5"), (N, "melfi", "", 3)
    game = campaign(*groups, steps=[Reorganise(N)])
    assert offered(play(game.clone(), "from:3", "all"), "into") == ["2"]
    play(game, "from:2", "all", "into:1", "from:4", "all", "into:1")
    assert [(len(each.men), each.loads) for each in game.state.groups] == [(30, 3), (5, 0)]


def test_reorganising_must_end():
    game = campaign((N, "melfi", TEN), steps=[Reorganise(N)])
    assert play(game, *["from:1", "cancel"] * 12).decision.kind == "stores"


def test_a_ransom_pays_the_captor_and_the_commander_lands_healed():
    assert campaign(steps=[Ransom(N)], purse=39, **HELD).decision.kind == "stores"
    state = play(campaign(steps=[Ransom(N)], purse=40, **HELD), "ransom:0").state
    assert (state.purses[N], state.purses[P], state.captives) == (0, 80, ())
    assert [(each.hex, each.men) for each in state.groups] == [(hex_of("melfi"), men("CO4"))]


def test_a_seat_with_no_free_commander_gets_a_deputy():
    assert [each.prestige for each in campaign((N, "0608", "LI"), steps=[Deputy(N)]).state.groups] == [0, 2]
    assert len(campaign((N, "0608", "CO1"), steps=[Deputy(N)]).state.groups) == 1


@pytest.mark.parametrize(("seat", "home", "lands"), [(N, "melfi", "troia"), (B, "bari", "bari")])
def test_newcomers_avoid_a_foreign_group_unless_they_come_by_sea(seat, home, lands):
    game = campaign((P, home, "LI"), steps=[Land(seat, Arrival(seat, home, men("HC")))])
    assert game.state.groups[-1].hex == hex_of(lands)


def test_with_nowhere_to_land_they_wait_and_the_seat_cannot_hire():
    lost = {id: {"owner": N} for id in ("san-vincenzo", "boiano", "civitate", "capua")}
    arrival = Arrival(P, "benevento", men("HC"))
    game = campaign((N, "benevento", "LI"), steps=[Land(P, arrival), Stores(P)], places=lost, purse=100)
    assert (game.state.due, game.decision.seat) == ((arrival,), N)


def test_a_place_gives_levels_as_loads_once_a_turn_and_never_its_last():
    game = campaign(
        (N, "melfi", TEN, 1), (P, "troia", "LI"), steps=[], places={"ariano": {"level": 2}, "conza": {"level": 1}}
    )
    gives = [each for each in offered(game, "give") if each.split(":")[0] in ("melfi", "troia", "ariano", "conza")]
    assert sorted(gives) == ["ariano:1:new", "melfi:1:1", "melfi:1:new", "melfi:2:new"]
    play(game, "give:melfi:2:new")
    assert (game.state.places["melfi"].level, game.state.groups[-1].loads) == (4, 6)
    assert not [each for each in game.decision.ids if "melfi" in each]


def test_a_seat_has_three_convoys():
    game = campaign((N, "melfi", TEN), *[(N, "0608", "", 3)] * 3, steps=[])
    assert offered(game, "give") == ["melfi:1:1", "melfi:2:1"]


def test_a_place_receives_loads_up_to_two_above_its_level_on_the_map():
    game = campaign((N, "melfi", TEN, 6), (N, "melfi", "", 4), steps=[], places={"melfi": {"level": 7}})
    assert offered(game, "receive") == ["melfi:1"]
    state = play(game, "receive:melfi:1").state
    assert (state.places["melfi"].level, [each.loads for each in state.groups]) == (8, [6, 1])


def test_one_company_is_hired_at_two_deniers_a_man():
    game = campaign(steps=[Stores(B)], purse=119)
    assert offered(game, "hire") == ["3", "4", "5"]
    state = play(game, "hire:5").state
    assert (state.purses[B], state.groups[0].men, game.decision.seat) == (19, men("GD MI AR LI*2"), N)


@pytest.mark.parametrize(("turn", "level"), [(9, 3), (10, 4)])
def test_the_end_of_a_turn_brings_income_and_on_even_turns_a_level(turn, level):
    places = {"melfi": {"level": 3}, "troia": {"level": 3, "besieger": P}}
    state = campaign((P, "troia", "CO5 LI*8"), steps=[sequence.EndTurn()], places=places, turn=turn).state
    assert (state.places["melfi"].level, state.places["troia"].level, state.turn) == (level, 3, turn + 1)
    assert state.purses == {N: 47, P: 24 + 10, B: 81 - 40}


def test_the_score_counts_no_level_above_the_maps():
    game = campaign(steps=[], purse=149, places={"capua": {"level": 9}, "boiano": {"level": 1}}, **HELD)
    assert victory.points(game.state, P) == {
        "places": 22,
        "deniers": 2,
        "captives": 2,
        "par": -game.content.campaign.seats[P].par,
    }


def test_the_highest_score_wins_and_a_tie_for_first_is_a_draw():
    def result(extra):
        game = campaign(steps=[])
        scores = victory.scores(game.state)
        purses = {seat: 50 * (99 * (seat != B) - score + extra * (seat == P)) for seat, score in scores.items()}
        game.edit(lambda state: (setattr(state, "purses", purses | {B: 0}), victory.finish(state)))
        return game.result

    assert (result(1).winners, result(1).ranks) == ((P,), {P: 1, N: 2, B: 3})
    assert result(0).draw and result(0).ranks[B] == 3


def test_a_seat_with_nothing_is_out_and_its_captives_go_free():
    lost = {id: {"owner": N} for id in ("benevento", "san-vincenzo", "boiano", "civitate", "capua")}
    state = campaign((P, "0608", "", 3), places=lost, **HELD).state
    assert (state.out, state.groups, state.captives, [each.seat for each in state.due]) == ({P}, (), (), [N])
    everything = {id: {"owner": N} for id in state.places}
    game = campaign(places=everything)
    assert (game.result.winners, deeds(game)) == ((N,), ["out", "out"])

"""Marches, meetings and summonses."""

from itertools import product

import pytest

from khgame.games.guiscard.entries import FightBegan, Summoned
from khgame.games.guiscard.rules import hostility
from khgame.games.guiscard.rules.fight import judging, sequence
from khgame.games.guiscard.rules.marching import order_of_march
from khgame.games.guiscard.state import NONE
from tests.games.guiscard.build import campaign, deeds, hex_of, logged, men, offered, option, play

TEN, N, P, B = "CO5 LI*9", "norman", "papal", "byzantine"
PRAGMATIC, MODERATE, WARLIKE, FANATICAL = 1, 5, 7, 10


def meeting(own=TEN, other="CO5 LI*9", dice=(), loads=0, hex="0609"):
    """The Norman steps from 0608 toward the Papal."""
    game = campaign((N, "0608", own, loads), (P, hex, other, loads))
    return play(play(game, "done") if game.decision.seat == P else game, f"to:{hex}", dice=dice)


def summons(*dice, own=TEN, place="trani", others=(), **changes):
    return play(campaign((N, place, own, 2), *others, places={place: changes}), "summon", dice=dice)


def drilled(game, *, loser, dice=(), ending="beaten", **fighters):
    """End the fight that has just begun, with these changes to men by index."""

    def end(state):
        sequence.run_on_drill(state, 0)
        for name, changes in fighters.items():
            state.fight.change(int(name[1:]), **changes)
        state.script = dice
        judging.end(state, loser, ending)

    game.edit(end)
    return game


def test_groups_march_by_prestige_then_size_then_seat_and_convoys_last():
    groups = (
        (N, "melfi", "", 3),
        (N, "melfi", "LI*20"),
        (P, "capua", "CO5 LI"),
        (N, "troia", "CO5 LI"),
        (B, "bari", "CO5 LI*2"),
        (B, "bari", "CO6"),
    )
    assert order_of_march(campaign(*groups, steps=[]).state) == (6, 5, 4, 3, 2, 1)


@pytest.mark.parametrize(
    ("some", "loads", "points"), [(TEN, 0, 4), ("CO5 HC LC!", 0, 6), ("CO5 HC", 1, 4), ("CO5 HC*20", 0, 3), ("", 3, 3)]
)
def test_the_points_of_a_group(some, loads, points):
    game = campaign((N, "melfi", some, loads))
    assert max(game.content.country.distances("0808")[hex] for hex in offered(game, "to")) == points


def test_a_march_may_be_made_in_legs_and_all_others_may_stay():
    game = play(campaign((N, "melfi", TEN), (N, "troia", "LI"), (P, "capua", "LI")), "to:0809")
    assert game.state.points == 3 and "all-stay" not in game.decision.ids
    game = play(campaign((N, "melfi", TEN), (N, "troia", "LI"), (P, "capua", "LI")), "all-stay")
    assert (game.decision.seat, play(game, "done").decision.kind) == (P, "stores")


def test_a_fleet_sails_between_its_harbours_into_a_siege_but_not_out_of_one():
    siege = {"places": {"trani": {"besieger": N}}}
    assert "trani" in offered(campaign((B, "bari", "CO9"), (N, "trani", TEN), **siege), "sail")
    assert play(campaign((B, "trani", "CO9"), (N, "trani", TEN), **siege)).decision.ids == ["done", "sally"]
    assert not offered(campaign((N, "trani", TEN), places={"trani": {"owner": N}, "bari": {"owner": N}}), "sail")


def test_only_a_commander_steps_toward_a_foreign_group_and_never_past_it_or_toward_an_ally():
    ring = ["2910", "2911", "3009"]
    assert "1811" in offered(campaign((N, "1712", "CO5"), (P, "1811", "LI")), "to")
    assert "1811" not in offered(campaign((N, "1712", "LI*2"), (P, "1811", "LI")), "to")
    assert offered(campaign((N, "3010", "CO5"), *[(P, hex, "LI") for hex in ring]), "to") == ring
    for turn, met in ((8, False), (9, True)):
        assert ("1811" in offered(campaign((B, "1712", "CO5"), (P, "1811", "LI"), turn=turn), "to")) == met
        assert ("summon" in campaign((B, "boiano", TEN), turn=turn).decision.ids) == met


def test_a_convoy_is_taken_on_the_way_but_not_behind_its_own_walls():
    state = play(campaign((N, "0710", TEN, 4), (B, "0611", "", 3), (B, "trani", "", 3)), "to:0612").state
    assert [(each.seat, each.loads) for each in state.groups] == [(N, 6), (B, 3)]


def test_a_group_at_its_own_walls_may_go_inside_and_then_hinders_nobody():
    game = play(campaign((N, "0611", TEN), (B, "trani", "LI*3"), (N, "0611", "", 3)), "to:0612")
    assert (game.decision.seat, list(game.decision.ids)) == (B, ["inside", "meet"])
    assert "summon" in play(game, "inside").decision.ids
    assert "0612" in offered(play(game, "done", "done"), "to")


@pytest.mark.parametrize(
    ("own", "other", "dice", "asked"),
    [
        (TEN, TEN, (MODERATE, MODERATE), "norman engage"),
        (TEN, TEN, (PRAGMATIC, MODERATE), "papal engage"),
        (TEN, "CO5 LI*4", (PRAGMATIC, MODERATE), "norman engage"),
        (TEN, TEN, (FANATICAL, MODERATE), "papal respond"),
        (TEN, TEN, (FANATICAL, WARLIKE), "papal set-up"),
        (TEN, TEN, (PRAGMATIC, FANATICAL), "norman respond"),
        (TEN, "LI*30", (PRAGMATIC, FANATICAL), "papal march"),
    ],
)
def test_the_bands_decide_who_may_attack_and_refuse(own, other, dice, asked):
    decision = meeting(own, other, dice).decision
    assert f"{decision.seat} {decision.kind}" == asked


def test_a_stand_off_ends_the_march_short_where_the_group_may_still_act():
    game = play(campaign((N, "0711", TEN), (B, "0611", "LI*9")), "to:0611", dice=(PRAGMATIC, 1))
    assert (game.state.group(1).hex, game.decision.seat) == ("0711", B)
    game = play(campaign((N, "0711", TEN), (B, "0611", "LI*9"), purse=10), "to:0611", dice=(PRAGMATIC, 1))
    assert game.decision.ids == ["done", "recruit"]


def test_those_who_refuse_combat_flee_give_up_their_loads_and_withdraw():
    game = meeting(other="CO5 HC LI*3 LI!", dice=(FANATICAL, MODERATE), loads=2)
    play(game, "refuse", dice=(7, 6, 5, 8, 10, 6))
    state = game.state
    assert (state.group(2).men, state.group(2).loads, state.group(1).loads) == (men("HC LI!"), 0, 4)
    assert (state.purses[N], [(each.captor, each.man.prestige) for each in state.captives]) == (5, [(N, 5)])
    assert {"0608", "0609"}.isdisjoint(offered(game, "to")) and state.group(1).prestige == 5
    play(game, "to:0610")
    assert (game.state.group(1).hex, game.decision.kind) == ("0609", "stores")


@pytest.mark.parametrize(("die", "held"), [(8, 1), (9, 0)])
def test_a_commander_who_is_killed_in_flight_lives_on_one_to_eight_and_is_taken(die, held):
    game = play(meeting(other="CO5! LI*9", dice=(FANATICAL, MODERATE)), "refuse", dice=(10, *[1] * 9, die))
    assert (len(game.state.captives), game.state.group(2).prestige) == (held, 0)


@pytest.mark.parametrize(("other", "onward"), [("LI*3", True), ("LI*4", False)])
def test_a_mover_with_three_times_their_men_marches_on(other, onward):
    game = play(meeting(other=other, dice=(FANATICAL, 1)), "refuse", "to:0510", dice=(1,) * 4)
    assert (game.decision.kind == "march" and game.decision.seat == N) == onward


def test_a_group_with_nowhere_to_withdraw_to_is_taken():
    groups = (N, "2910", TEN), (P, "3010", "LI*4"), (N, "3009", "LI"), (N, "2911", "LI")
    game = play(campaign(*groups), "to:3010", "refuse", dice=(FANATICAL, 1, 1, 1, 1, 1))
    assert (game.state.find(2), game.state.purses[N], "cut-off" in deeds(game)) == (None, 20, True)


@pytest.mark.parametrize(
    ("origin", "hex", "sheet"),
    [
        ("0609", "0710", "river"),
        ("1110", "1109", "village"),
        ("0409", "0310", "priory"),
        ("0611", "0612", "road"),
        ("1106", "1107", "river"),
        ("1108", "1107", "mountain"),
        ("1009", "1008", "forest"),
        ("0608", "0508", "road"),
        ("0608", "0609", "flat"),
    ],
)
def test_a_meeting_is_fought_on_the_sheet_of_its_hex(origin, hex, sheet):
    game = play(campaign((N, origin, TEN), (P, hex, "LI*9")), f"to:{hex}", dice=(FANATICAL, FANATICAL))
    assert logged(game, FightBegan)[0].sheet == sheet


def test_a_side_fields_its_best_thirty():
    groups = (N, "0608", "CO9 HC"), (P, "0609", "CO5 PE*10 LI*9"), (P, "0609", "MI*15")
    fight = play(campaign(*groups), "to:0609", "fight", dice=(PRAGMATIC, FANATICAL)).state.fight
    assert (fight.seats, [each.man for each in fight.fighters[: fight.attackers]]) == (
        (P, N),
        list(men("CO5 MI*15 LI*9 PE*5")),
    )


def test_after_a_defeat_the_stunned_are_taken_the_engaged_flee_and_prestige_moves():
    game = meeting("CO5 LI*3", "CO4 HC LI*3", (FANATICAL, FANATICAL))
    changes = {
        "m1": {"hex": "0101"},
        "m2": {"wounded": True},
        "m5": {"hex": "0102", "mounted": False},
        "m6": {"rises": 9},
        "m7": {"hex": "", "dead": True},
    }
    state = drilled(game, loser=1, dice=(9,), **changes).state
    assert state.group(1).men[1:] == men("LI*2 LI!")
    assert (state.group(1).prestige, state.group(2).prestige, state.group(2).men[1:], state.purses[N]) == (
        6,
        3,
        men("HC! LI"),
        5,
    )


@pytest.mark.parametrize(("own", "prestige"), [("CO5 LI*7", 6), ("CO5 LI*8", 5)])
def test_the_winner_takes_the_loads_and_gains_prestige_from_half_as_many(own, prestige):
    game = drilled(meeting(own, "CO4 LI*3", (FANATICAL, FANATICAL), loads=2), loser=1)
    assert [(each.loads, each.prestige) for each in game.state.groups] == [(4, prestige), (0, 3)]


def test_a_commander_who_falls_and_lives_stays_with_a_side_that_wins():
    game = drilled(meeting(dice=(FANATICAL, FANATICAL)), loser=1, dice=(8,), m0={"hex": "", "dead": True})
    assert (game.state.captives, game.state.group(1).men[0].wounded, game.state.group(1).prestige) == ((), True, 6)


@pytest.mark.parametrize(("garrison", "prestige"), [("CO9 LI*2", 9), ("CO2 LI*2", 6)])
def test_a_place_has_its_level_for_prestige_or_its_commanders_if_that_is_more(garrison, prestige):
    assert hostility.of_place(campaign((B, "trani", garrison)).state, "trani").prestige == prestige


def test_the_militia_ranks_after_a_garrisons_men_of_the_same_troop():
    game = campaign((N, "trani", "CO9 HC*19", 2), (B, "trani", "LI*2"))
    fight = play(game, "summon", "assault", dice=(WARLIKE, WARLIKE, 1)).state.fight
    groups = [each.group for each in fight.fighters if each.man.troop == "light-infantry"]
    assert groups[:3] == [2, 2, NONE]


def test_a_stand_off_says_why_the_mover_could_not_attack():
    assert "Lord 5 is pragmatic" in meeting(dice=(PRAGMATIC, PRAGMATIC)).view(None).lines()[-1].text


def test_an_attacker_who_draws_off_keeps_his_loads_and_prestige_but_withdraws():
    game = drilled(meeting(dice=(FANATICAL, FANATICAL), loads=2), loser=0, ending="drew off")
    assert [(each.loads, each.prestige, len(each.men)) for each in game.state.groups] == [(2, 5, 10)] * 2
    assert (game.decision.seat, "0608" in offered(game, "to"), "0609" in offered(game, "to")) == (N, True, False)


def test_a_sally_that_wins_ends_the_siege_and_one_that_loses_stays_inside():
    def sally(loser):
        game = campaign(
            (B, "trani", "CO6 LI*5"), (N, "trani", "CO5 LI*11"), places={"trani": {"besieger": N, "works": 1}}
        )
        return drilled(play(game, "sally", dice=(FANATICAL, FANATICAL)), loser=loser)

    won = play(sally(1), "to:0611").state
    assert (won.places["trani"].besieger, won.places["trani"].works, won.group(1).hex) == ("", 0, hex_of("trani"))
    lost = sally(0)
    assert (lost.state.group(1).hex, lost.state.places["trani"].besieger, lost.decision.seat) == (hex_of("trani"), N, N)


@pytest.mark.parametrize(
    ("own", "changes", "why"),
    [("LI*20", {}, "commander"), ("CO5 LI*4", {}, "half as many"), (TEN, {"truces": {N: 9}}, "truce")],
)
def test_who_may_not_summon(own, changes, why):
    decision = campaign((N, "trani", own), places={"trani": changes}).decision
    assert "summon" not in decision.ids and why in decision.refusals[0].reason


def test_a_seat_summons_a_place_once_a_turn():
    game = play(campaign((N, "trani", TEN), (N, "trani", "CO4 LI*9")), "summon", dice=(1, 10, 1))
    assert "summon" not in game.decision.ids and game.state.places["trani"].besieger == N


@pytest.mark.parametrize(
    ("dice", "terms"),
    [
        ((10, 6, 6), "submission tribute assault wait"),
        ((10, 6, 5), "tribute assault wait"),
        ((5, 6, 1), "assault wait"),
        ((4, 4, 1), "tribute wait"),
    ],
)
def test_the_terms_go_by_a_die_and_the_difference_in_hostility(dice, terms):
    assert list(summons(*dice).decision.ids) == terms.split()


@pytest.mark.parametrize(
    ("place", "hungry", "works", "bonus"), [("trani", False, 2, 2), ("rossano", False, 2, 4), ("rossano", True, 1, 2)]
)
def test_each_summons_of_a_siege_adds_a_work_unless_the_men_are_hungry(place, hungry, works, bonus):
    game = campaign((N, place, TEN), places={place: {"besieger": N, "works": 1}})
    game.edit(lambda state: state.change(1, hungry=hungry))
    play(game, "summon", dice=(5, 5, 1))
    assert (game.state.places[place].works, dict(logged(game, Summoned)[0].modifiers)["works"]) == (works, bonus)


def test_the_chances_of_a_summons_are_those_of_its_dice():
    game = campaign((N, "rossano", "CO8 LI*19"), places={"rossano": {"besieger": N}})
    offers = [
        play(game.clone(), "summon", dice=dice).decision.ids
        for dice in product(range(1, 11), range(1, 11), range(1, 7))
    ]
    submits, pays = (sum(each in ids for ids in offers) / len(offers) for each in ("submission", "tribute"))
    assert list(option(game, "summon").caption.odds[0].chances.values()) == pytest.approx([submits, pays - submits])


def test_tribute_costs_a_level_for_two_deniers_and_buys_a_truce():
    state = play(summons(10, 6, 3, besieger=N), "tribute").state
    place = state.places["trani"]
    assert (state.purses, place.level, place.truces, place.besieger) == ({N: 48, P: 0, B: 0}, 4, {N: 11}, "")


def test_at_a_submission_the_old_owners_groups_withdraw_and_his_convoy_falls():
    game = play(summons(10, 1, 6, others=[(B, "trani", "LI"), (B, "trani", "", 3)], truces={P: 12}), "submission")
    assert (game.state.places["trani"].owner, game.state.places["trani"].truces, game.state.group(1).loads) == (
        N,
        {},
        5,
    )
    assert game.decision.kind == "withdraw" and hex_of("trani") not in offered(game, "to")


@pytest.mark.parametrize(("band", "looted"), [(WARLIKE, False), (FANATICAL, True)])
def test_a_place_that_is_stormed_may_be_looted_and_a_fanatic_must(band, looted):
    game = drilled(play(summons(band, 5, 1), "assault"), loser=1)
    assert (game.state.places["trani"].owner, game.decision.kind != "loot") == (N, looted)
    state = (game if looted else play(game, "loot")).state
    assert (state.purses[N], state.places["trani"].level) == (60, 3)


def test_an_assault_meets_the_militia_behind_its_works_and_a_draw_is_a_siege():
    game = play(summons(WARLIKE, 5, 1, besieger=N, works=1), "assault")
    assert (game.state.fight.sheet, game.state.fight.works, len(game.state.fight.side(1))) == ("port", 2, 11)
    assert (
        drilled(play(summons(WARLIKE, 5, 1), "assault"), loser=0, ending="drew off").state.places["trani"].besieger == N
    )


def test_independents_fight_on_drill_and_a_commander_whom_they_take_is_lost():
    game = play(summons(WARLIKE, 5, 1, place="amalfi"), "assault")
    assert (game.decision.seat, game.state.fight.drilled) == (N, (False, True))
    state = drilled(game, loser=0, m0={"rises": 9}).state
    assert (state.captives, state.group(1).prestige) == ((), 0)


def test_a_siege_ends_when_the_besieger_marches_off():
    game = play(campaign((N, "trani", TEN), places={"trani": {"besieger": N, "works": 2}}), "to:0611")
    assert (game.state.places["trani"].besieger, game.state.places["trani"].works) == ("", 0)


def test_recruits_come_once_a_turn_by_the_level_and_the_purse():
    game = play(campaign((N, "melfi", TEN), (N, "melfi", "CO4"), purse=15), "recruit")
    assert sorted(offered(game, "men")) == ["light-infantry", "light-infantry:peasant", "peasant", "peasant:peasant"]
    play(game, "men:peasant")
    assert (game.state.purses[N], len(game.state.group(1).men), "recruit" in game.decision.ids) == (10, 11, False)
    assert "recruit" not in campaign((N, "ariano", TEN), purse=50, places={"ariano": {"level": 5}}).decision.ids


@pytest.mark.parametrize(("die", "kind"), [(4, "recruit"), (5, "stores")])
def test_abroad_the_commander_must_test_pragmatic(die, kind):
    assert play(campaign((N, "trani", TEN), purse=15), "recruit", dice=(die,)).decision.kind == kind

"""Each special rule and option of the battle book, in the battle that has it."""

import pytest

import khgame
from khgame.games.norman.entries import LeaderLost, Rolled
from khgame.games.norman.queries.prospects import best_attacks
from khgame.games.norman.rules import results
from tests.games.norman.build import at, battle, eliminate, fight, flight, headings, logged, moved, offered, play, rolls


def refusal(game, label):
    return next(each.reason for each in game.decision.refusals if each.label == label)


def test_guiscard_waits_for_the_second_norman_free_activation():
    game = battle("civitate")
    assert (offered(game, "battle"), refusal(game, "Guiscard")) == (
        ["apulia", "aversa"],
        "It waits for 1 more Free Activation.",
    )
    assert offered(play(game, "battle:apulia", "done"), "battle") == ["aversa"]
    assert "guiscard" in offered(play(game, "pass", "pass"), "battle")


@pytest.mark.parametrize(("scenario", "seat", "lost"), [("civitate", "papal", 4), ("stamford-bridge", "norwegian", 5)])
def test_the_balance_option_halves_the_die_of_a_loss_check_rounding_up(scenario, seat, lost):
    """With 8 points of 12, or 10 of 13, the margin is 4 or 3."""

    def breaks(die, **options):
        game = battle(scenario, **options)
        eliminate(game, *[id for id in game.state.fighting(seat) if "pk" in id][:lost])
        play(game, game.decision.ids[0], "done", dice=[die])
        return game.result is not None

    margin = 4 if lost == 4 else 3
    assert (breaks(margin), breaks(margin + 1)) == (False, True)
    assert (breaks(2 * margin, halved_loss_checks="on"), breaks(2 * margin + 1, halved_loss_checks="on")) == (
        False,
        True,
    )


def awaiting(scenario, dice):
    """Both sides pass until every die for the arrival has been rolled."""
    game = battle(scenario, dice)
    while game.state.script:
        game.choose("pass")
    return game


@pytest.mark.parametrize(
    ("scenario", "late", "gates"),
    [("stamford-bridge", "orre", ["1916"]), ("tinchebrai", "brittany", ["0822", "0922", "1022", "1122"])],
)
def test_a_late_battle_arrives_on_ten_with_its_earlier_tries_and_enters_at_its_hexes(scenario, late, gates):
    game = awaiting(scenario, [9, 8, 7, 6, 5])
    assert logged(game, Rolled)[-1].modifiers == (("earlier tries", 4),)
    assert late not in offered(game, "battle")
    play(game, "pass", "pass", dice=[5])
    first = game.content.roster[late][0]
    assert (late in game.state.standards) == (late == "brittany")
    play(game, f"battle:{late}", *["to:2016"] * (late == "orre"), f"unit:{first}")
    assert [option.id[3:] for option in game.decision.options if option.caption.details == ("1 MP",)] == gates
    play(game, f"to:{gates[0]}")
    assert (at(game, first), game.state.leaders[late].hex) == ((gates[0], "normal"), gates[0])


def test_a_late_battle_enters_only_with_a_free_activation_now_or_later_and_rolls_no_more():
    game = play(awaiting("stamford-bridge", [0, 9]), "battle:harald", "done")
    assert offered(game, "battle") == ["northumbria"]
    assert "orre" in offered(play(game, "pass", "pass"), "battle")
    assert sum("Orre" in roll for roll in rolls(game)) == 2


def test_an_enemy_on_the_entrance_does_not_shut_a_battle_out():
    game = moved(awaiting("stamford-bridge", [0, 9]), kent_pk1="1916")
    assert "2116" in offered(play(game, "battle:orre", "to:2016", "unit:orre-ax1"), "to")


def test_a_late_battle_can_come_on_all_at_once_and_is_shown_the_odds_of_sound_troops():
    game = play(moved(awaiting("stamford-bridge", [0, 9]), kent_pk1="1914"), "battle:orre", "to:2016")
    assert "6 units can still enter" in game.decision.options[-1].caption.warning
    assert all("attacker disordered" not in dict(blow.odds.modifiers) for blow in best_attacks(game, "orre-ax1"))
    assert best_attacks(game, "orre-ax1")
    assert len(play(game, "enter").state.fighting("orre")) == 6


def hard_pressed(losses):
    game = eliminate(battle("hastings"), *[f"boulogne-pk{n}" for n in range(1, losses + 1)])
    shaken = {"status": "disordered", "shield_wall": False}
    return moved(
        game,
        normandy_pk1={"hex": "2111", **shaken},
        harold_pk2=shaken,
        kent_pk1=shaken,
        normandy_a1={"hex": "3112", "status": "retired"},
    )


def test_the_norman_pause_needs_twelve_flight_points():
    assert (flight(hard_pressed(5), "norman"), "pause" in hard_pressed(5).decision.ids) == (11, False)
    assert "pause" in moved(hard_pressed(5), normandy_a2={"hex": "3113", "status": "retired"}).decision.ids


def test_the_right_to_pause_outlasts_a_rally():
    game = moved(hard_pressed(5), normandy_a2={"hex": "3113", "status": "retired"})
    play(game, "pass", "pass", "standard:normandy", "rally", "pass", "pass")
    assert (flight(game, "norman"), "pause" in game.decision.ids) == (10, True)


def test_the_norman_pause_step_by_step():
    game = play(hard_pressed(6), "pause", "unit:normandy-pk1")
    assert headings(game)[-1] == "Norman Free Activation: pause"
    assert {hex[:2] for hex in offered(game, "to")} == {"22", "23"}
    play(game, "to:2311")
    assert "normandy-pk1" not in offered(game, "unit")
    play(game, "done")
    assert [at(game, id)[1] for id in ("normandy-pk1", "harold-pk2", "kent-pk1", "normandy-a1")] == ["normal"] * 3 + [
        "disordered"
    ]
    assert (game.decision.seat, offered(game, "wall")) == ("saxon", ["harold", "kent"])
    play(game, "wall:kent", "done")
    assert (game.state.units["kent-pk1"].shield_wall, game.state.units["harold-pk2"].shield_wall) == (True, False)
    assert (game.state.clock, game.decision.seat, game.decision.kind) == (12, "saxon", "activate")
    assert "pause" not in play(game, "pass").decision.ids


def test_in_the_pause_those_left_beside_an_enemy_do_not_rally_and_one_choice_draws_them_all_back():
    assert at(play(hard_pressed(6), "pause", "done"), "normandy-pk1") == ("2111", "disordered")
    assert at(play(hard_pressed(6), "pause", "all", "done"), "normandy-pk1") == ("2311", "normal")


def test_lewes_opens_with_chester_unless_the_sides_roll_for_it():
    assert battle("lewes").state.active.battle == "chester"
    for dice, seat in (((4, 4), "royalist"), ((4, 5), "baronial")):
        game = battle("lewes", dice, rolled_opening="on")
        assert (game.decision.seat, len(offered(game, "battle")) > 2) == (seat, True)


def test_the_royalists_are_told_of_the_forced_opening_as_they_set_up_and_as_it_begins():
    told = "The first Royalist Activation must be Chester's."
    game = khgame.new_game("lewes")
    assert (game.decision.details, play(game, "done").decision.details) == ((told,), ())
    game = battle("lewes")
    assert game.decision.prompt == f"{told} Chester moves and fires."
    play(game, "done", "pass", "pass", "battle:chester")
    assert game.decision.prompt == "Chester moves and fires."
    assert khgame.new_game("lewes", options={"rolled-opening": "on"}).decision.details == ()


def routing(attacker, die, leader=False, status="normal"):
    """A Royalist knight retires a Londoner, and rolls to pursue."""
    game = battle("lewes", [9, 0], rolled_opening="on")
    moved(game, **{attacker: {"hex": "3012", "status": status}}, segrave_pk1={"hex": "2912", "status": "disordered"})
    wing = attacker.partition("_")[0]
    game.edit(lambda state: state.change_leader(wing, hex="3012" if leader else "3114"))
    return fight(
        game, f"shock:{attacker.replace('_', '-')}:segrave-pk1", dice=[5 if status == "normal" else 7, die], battle=wing
    )


@pytest.mark.parametrize(
    ("attacker", "leader", "most"),
    [
        ("chester_mm3", False, 8),
        ("chester_mm1", False, 7),
        ("chester_mm3", True, 7),
        ("henry_mm2", False, 4),
        ("henry_mm1", True, 3),
    ],
)
def test_royalist_horse_pursue_on_a_roll_that_their_defence_and_chester_make_less_likely(attacker, leader, most):
    id = attacker.replace("_", "-")
    held = routing(attacker, most + 1, leader)
    assert (at(held, id)[1], at(held, "segrave-pk1")[1]) == ("normal", "retired")
    gone = routing(attacker, most, leader)
    assert (at(gone, id), at(gone, "segrave-pk1")[1]) == (("", "pursuing"), "eliminated")
    assert (flight(gone, "royalist"), flight(gone, "baronial")) == (0, 2)


@pytest.mark.parametrize(("attacker", "most"), [("henry_mm1", 4), ("henry_mm2", 5), ("chester_mm3", 9)])
def test_a_disordered_unit_pursues_on_its_disordered_defence(attacker, most):
    id = attacker.replace("_", "-")
    assert at(routing(attacker, most, status="disordered"), id)[1] == "pursuing"
    assert most == 9 or at(routing(attacker, most + 1, status="disordered"), id)[1] == "disordered"


def test_chester_rides_off_with_a_pursuit_and_his_replacement_is_two_slower():
    before = battle("lewes").view(None).position.leaders["chester"]
    after = routing("chester_mm3", 0, leader=True).view(None).position.leaders["chester"]
    assert (before.overall, before.charisma, after.hex, after.activation) == (False, 1, "", before.activation - 2)
    assert battle("evesham").view(None).position.leaders["chester"].overall


def test_baronial_horse_and_royalist_foot_never_pursue():
    game = moved(
        battle("lewes", [0, 9], rolled_opening="on"),
        segrave_mm1="2912",
        henry_pk3={"hex": "3012", "status": "disordered"},
    )
    assert rolls(fight(game, "shock:segrave-mm1:henry-pk3", dice=[5], battle="segrave")) == []
    assert not any("pursues" in roll for roll in rolls(routing("henry_pk3", 0)))


@pytest.mark.parametrize(("die", "gone"), [(1, 0), (5, 2), (9, 4)])
def test_half_a_die_of_the_welsh_melt_away_at_no_cost(die, gone):
    game = play(battle("evesham"), "battle:welsh", dice=[die])
    for _ in range(gone):
        assert (game.decision.seat, game.decision.kind) == ("baronial", "melt-away")
        play(game, game.decision.suggestion)
    assert (game.decision.kind, len(game.state.fighting("welsh")), flight(game, "baronial")) == ("orders", 17 - gone, 0)


def test_fighting_welsh_do_not():
    game = play(battle("evesham", fighting_welsh="on"), "battle:welsh", dice=[9])
    assert (game.decision.kind, game.state.script) == ("orders", (9,))


def test_wigmore_leads_the_way():
    assert len(play(battle("evesham"), "pass").decision.ids) == 5
    assert list(play(battle("evesham", wigmore_leads="on"), "pass").decision.ids) == [
        "battle:wigmore",
        "standard:royalist",
    ]


def near_the_exits():
    places = {f"leicester_mm{n}": f"11{14 + n}" for n in (1, 2, 3)} | {
        f"leicester_pk{n}": f"12{14 + n}" for n in (1, 2, 3)
    }
    return moved(battle("evesham"), **places, leicester_pk4="1410", leicester_pk5="1421")


def leave(game, *units):
    return play(game, "battle:leicester", *(option for id in units for option in (f"unit:leicester-{id}", "exit")))


def test_fifteen_points_off_the_map_win_evesham_at_once_and_cost_nothing():
    game = leave(near_the_exits(), "mm1", "mm2", "mm3", "pk1", "pk2")
    assert (game.result, flight(game, "baronial"), game.view(None).position.notices) == (None, 0, ("Away 13/15",))
    assert play(game, "unit:leicester-pk3", "exit").result.winners == ("baronial",)


def test_they_do_not_win_once_leicester_has_fallen():
    game = near_the_exits()
    game.edit(lambda state: state.change_leader("leicester", replaced=1))
    assert leave(game, "mm1", "mm2", "mm3", "pk1", "pk2", "pk3").result is None


@pytest.mark.parametrize(("hex", "can"), [("3917", True), ("3817", False)])
def test_leaving_costs_a_point_at_the_exit(hex, can):
    """From 3917 the exit is three hexes off, by the bridge. From 3817 it takes all four points to get there."""
    game = eliminate(battle("evesham", fighting_welsh="on"), "welsh-pk13", "welsh-pk14", "welsh-pk15", "wigmore-a2")
    play(moved(game, welsh_pk1=hex), "battle:welsh", "unit:welsh-pk1")
    assert ("exit" in game.decision.ids, "to:4115" in game.decision.ids) == (can, True)


def test_royalists_may_not_enter_an_exit_and_barons_may_retreat_through_one():
    game = play(moved(battle("evesham"), chester_pk1={"hex": "1117", "facing": "north"}, leicester_pk8="1017"), "pass")
    assert not {"1016", "1018"} & set(offered(play(game.clone(), "battle:chester", "unit:chester-pk7"), "to"))
    play(fight(game, "shock:chester-pk1:leicester-pk8", dice=[9], battle="chester"), "exit")
    assert (at(game, "leicester-pk8")[1], at(game, "chester-pk1")[0]) == ("exited", "1117")


@pytest.mark.parametrize(("ring", "away", "lost"), [(False, 4, 0), (True, 2, 2)])
def test_a_leader_with_no_men_left_counts_as_away_unless_he_is_surrounded(ring, away, lost):
    game = battle("evesham", fighting_welsh="on")
    game.edit(
        lambda state: [
            state.change(id, hex="", status="melted") for id in state.fighting("welsh") if id != "welsh-pk14"
        ]
    )
    game.edit(lambda state: state.change_leader("welsh", hex="2717"))
    for number, hex in enumerate(game.content.field.grid.beside["2717"] if ring else (), 1):
        moved(game, **{f"chester_pk{number}": hex})
    play(game, "battle:welsh", "unit:welsh-pk14", "exit")
    assert (game.view(None).position.notices, flight(game, "baronial")) == ((f"Away {away}/15",), lost)


def test_the_welsh_captain_does_not_count_as_away_when_his_men_melt_away():
    game = near_the_exits()
    while game.state.fighting("welsh"):
        play(game, "battle:welsh", dice=[9])
        while game.decision.kind == "melt-away":
            play(game, game.decision.suggestion)
        while (game.decision.seat, game.decision.kind) != ("baronial", "activate"):
            play(game, "done" if "done" in game.decision.ids else "pass")
    assert (game.state.leaders["welsh"].hex, flight(game, "baronial")) == ("", 0)
    leave(game, "mm1", "mm2", "mm3", "pk1", "pk2")
    assert (game.result, game.view(None).position.notices) == (None, ("Away 13/15",))


@pytest.mark.parametrize(("last", "points"), [("melted", 0), ("eliminated", 2)])
def test_a_surrounded_welsh_captain_is_not_captured_when_his_last_men_melt_away(last, points):
    game = battle("evesham")

    def surround_and_remove(state):
        hex = state.leaders["welsh"].hex
        own = state.occupant[hex]
        for id in state.fighting("welsh"):
            if id != own:
                results.remove(state, id, "melted")
        enemies = [id for id in state.content.roster["royalist"] if state.units[id].hex]
        for id, each in zip(enemies, state.content.field.steps[0][hex], strict=False):
            state.change(id, hex=each)
        results.remove(state, own, last)

    game.edit(surround_and_remove)
    assert game.state.leaders["welsh"].points == points
    lines = [entry.line(game.content).text for entry in logged(game, LeaderLost)]
    assert ["is captured: every way out holds an enemy" in line for line in lines] == [True] * bool(points)


def test_the_marked_horse_may_start_dismounted():
    game = khgame.new_game("lewes")
    assert offered(game, "dismount") == ["henry-mm1", "henry-mm2", "cornwall-mm1"]
    assert play(game, "dismount:henry-mm1").state.name("henry-mm1") == "Henry III DM 1"
    assert play(game, "dismount:henry-mm1").state.name("henry-mm1") == "Henry III MM 1"
    assert offered(play(game, "done"), "dismount") == ["leicester-mm1", "leicester-mm2", "segrave-mm1"]
    game = khgame.new_game("evesham")
    assert (len(offered(game, "dismount")), offered(play(game, "done"), "dismount")) == (10, [])


def test_a_unit_that_may_enter_is_shown_with_its_movement_points():
    game = play(awaiting("tinchebrai", [0, 9]), "battle:brittany")
    assert {unit.movement for unit in game.view(None).position.units.values() if unit.battle == "brittany"} == {8}

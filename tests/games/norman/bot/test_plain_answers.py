"""Positions in which a club player would have no doubt, and what the captain does in each."""

import pytest
from attrs import evolve

import khgame
from khgame.bots import Seat, make_bot
from khgame.engine.game import Game
from khgame.games.norman.entries import Activated, Fired, Fought, Played
from khgame.games.norman.rules import command, zones
from khgame.games.norman.rules.activation import ChooseActivation
from tests.games.norman.build import at, battle, logged, moved, play, skirmish, unit

#: Enemies who are too far off to matter, so that their army outlasts the test.
FAR_FOE = unit("aid PK 9", "0120")


def choice(game):
    seat = game.decision.seat
    return make_bot("captain", 1, seat).choose(Seat(game, seat))


def acted(game, *first, until=("continue", "activate")):
    """Captains play both sides to the end of one Activation, which `first` may choose."""
    bots = {seat: make_bot("captain", 1, seat) for seat in game.seats}
    begun = sum(game.state.free_activations.values())
    play(game, *first or [bots[game.decision.seat].choose(Seat(game, game.decision.seat))])
    while game.decision and game.decision.kind not in until and sum(game.state.free_activations.values()) == begun:
        game.choose(bots[game.decision.seat].choose(Seat(game, game.decision.seat)))
    return game


def row(battle, code, column, rows, first=1, **changes):
    return [unit(f"{battle} {code} {n}", f"{column:02}{each:02}", **changes) for n, each in enumerate(rows, first)]


def distance(game, one, other):
    return game.content.field.grid.distance(one, other)


def first_fight(game):
    return logged(game, Fought)[0]


def facing_toward(game, origin, hex):
    field = game.content.field
    return field.compass.corner_name(field.grid.direction(origin, hex))


def retired(battle, *hexes):
    return [unit(f"{battle} PK {n}", hex, status="retired") for n, hex in enumerate(hexes, 11)]


# Attacks


def test_two_units_take_a_lone_enemy_from_two_sides():
    game = acted(skirmish(*row("van", "PK", 12, (9, 11)), unit("foe PK 1", "1010", -2), FAR_FOE))
    assert "two sides" in dict(first_fight(game).modifiers)


def test_one_unit_goes_round_to_a_flank_or_the_rear():
    game = acted(skirmish(unit("van PK 1", "1108"), unit("foe PK 1", "1010"), FAR_FOE))
    assert {"flank", "rear"} & set(dict(first_fight(game).modifiers))


def test_one_unit_behind_two_disordered_enemies_attacks_both():
    game = acted(skirmish(unit("van AX 1", "0810"), *row("foe", "PK", 10, (10, 11), status="disordered"), FAR_FOE))
    assert {each.defender for each in logged(game, Fought) if not each.round} == {"Foe PK 1", "Foe PK 2"}


def test_it_does_not_take_on_a_second_enemy_who_would_repulse_it():
    foes = unit("foe PK 1", "1010", 2, status="disordered"), unit("foe DM 2", "1011", -4)
    game = acted(skirmish(unit("van PK 1", "1310"), *foes, FAR_FOE))
    assert [each.defender for each in logged(game, Fought) if not each.round] == ["Foe PK 1"]


def test_horse_ride_past_a_line_of_nearer_enemies_for_one_that_has_retired():
    foes = *row("foe", "PK", 10, range(3, 13), defence=-3), unit("foe MM 1", "1218", status="retired")
    assert first_fight(acted(skirmish(unit("van MM 1", "1208"), *foes))).defender == "Foe MM 1"


def test_it_finishes_off_the_disordered_rather_than_try_the_fresh():
    foes = unit("foe PK 1", "1007"), unit("foe PK 2", "1013", status="disordered")
    assert first_fight(acted(skirmish(unit("van PK 1", "1210"), *foes))).defender == "Foe PK 2"


def test_it_picks_the_weak_unit_in_a_line():
    foes = [unit(f"foe PK {n}", f"10{n:02}", 3 if n == 10 else -2) for n in range(3, 18)]
    assert first_fight(acted(skirmish(unit("van AX 1", "1310"), *foes))).defender == "Foe PK 10"


def test_it_makes_no_hopeless_attack():
    wall = row("foe", "AX", 10, range(5, 16), defence=-3, shield_wall=True)
    assert not logged(acted(skirmish(unit("van PK 1", "1110"), *wall), "battle:van"), Fought)


def test_horse_charge_a_disordered_enemy():
    foe = unit("foe AX 1", "1010", status="disordered")
    assert first_fight(acted(skirmish(unit("van MM 1", "1510"), foe, FAR_FOE))).table == "charge"


def test_horse_do_not_ride_at_the_front_of_pikes_whose_flank_is_open():
    game = acted(skirmish(unit("van MM 1", "1410"), unit("foe PK 1", "1010"), FAR_FOE))
    assert {"flank", "rear"} & set(dict(first_fight(game).modifiers))


def test_horse_keep_out_of_a_marsh_when_there_is_an_enemy_on_firm_ground():
    foes = unit("foe PK 1", "1007"), unit("foe PK 2", "1013")
    game = acted(skirmish(unit("van MM 1", "1310"), *foes, ground={"1007": "m"}))
    assert first_fight(game).defender == "Foe PK 2"


def test_of_two_like_enemies_it_attacks_the_one_with_the_overall_commander():
    foes = row("foe", "PK", 10, (7, 13), status="disordered")
    game = skirmish(unit("van PK 1", "1210"), *foes, leaders={"foe": "1013"}, ratings={"foe": {"overall": True}})
    assert first_fight(acted(game)).defender == "Foe PK 2"


def test_archers_shoot_before_the_foot_go_in():
    game = acted(skirmish(unit("van LB 1", "1312"), unit("van PK 1", "1209"), unit("foe PK 1", "1010"), FAR_FOE))
    assert isinstance(logged(game, Fired | Fought)[0], Fired)


def test_archers_shoot_at_the_disordered_rather_than_at_a_shield_wall():
    foes = unit("foe PK 1", "1009", shield_wall=True), unit("foe PK 2", "1012", status="disordered")
    assert logged(acted(skirmish(unit("van LB 1", "1310"), *foes)), Fired)[0].target == "Foe PK 2"


@pytest.mark.parametrize(
    ("bow", "foe", "level", "shoots"),
    [
        ("A", unit("foe PK 1", "1010", shield_wall=True), 99, False),
        ("LB", unit("foe MM 1", "1010"), 8, False),
        ("LB", unit("foe MM 1", "1010", status="disordered"), 99, True),
    ],
    ids=["it cannot hurt", "it invites a charge", "it is free"],
)
def test_disordered_archers_who_have_moved_shoot_only_if_it_pays(bow, foe, level, shoots):
    units = unit(f"van {bow} 1", "1310", status="disordered"), foe, FAR_FOE
    game = play(skirmish(*units, level=level), "battle:van", f"unit:van-{bow.lower()}1", "to:1210")
    play(game, game.decision.suggestion)
    assert game.decision.kind == "fire" and (choice(game) != "pass") == shoots


def test_horse_take_a_standard_with_the_retired_about_it():
    game = skirmish(
        unit("van MM 1", "0610"),
        *retired("foe", "0109", "0111", "0108"),
        unit("foe PK 1", "0120"),
        leaders={"van": "0710"},
    )
    assert "foe" not in acted(game, "battle:van", until=("declare",)).state.standards


def test_an_enemy_with_no_retreat_is_fought_before_a_neighbours_fall_can_open_one():
    foes = unit("foe PK 1", "1009", status="disordered"), unit("foe PK 2", "1010")
    van = unit("van PK 1", "1008"), unit("van PK 2", "1011")
    game = skirmish(*van, *foes, unit("aid PK 1", "0910"), unit("aid PK 2", "1110"))
    game = moved(game, van_pk1={"facing": facing_toward(game, "1008", "1009")})
    game = moved(game, van_pk2={"facing": facing_toward(game, "1011", "1010")})
    play(game, "battle:van", "done", "shock:van-pk1:foe-pk1", "shock:van-pk2:foe-pk2", "done")
    assert (game.decision.ids[0], choice(game)) == ("fight:foe-pk1", "fight:foe-pk2")


# Keeping order


def test_a_line_that_closes_with_the_enemy_is_still_a_line():
    game = acted(skirmish(*row("van", "PK", 15, range(7, 13)), *row("foe", "PK", 8, range(7, 13))), "battle:van")
    hexes = {at(game, f"van-pk{n}")[0] for n in range(1, 7)}
    assert all(hexes.intersection(game.content.field.grid.beside[hex]) for hex in hexes)
    assert max(int(hex[:2]) for hex in hexes) - min(int(hex[:2]) for hex in hexes) <= 2


def test_horse_do_not_ride_far_ahead_of_their_foot():
    game = skirmish(*row("van", "PK", 19, range(8, 12)), unit("van MM 1", "2010"), *row("foe", "PK", 2, range(7, 13)))
    acted(game, "battle:van")
    assert min(distance(game, at(game, "van-mm1")[0], at(game, f"van-pk{n}")[0]) for n in range(1, 5)) <= 2


def test_a_disordered_unit_gets_out_of_contact():
    game = skirmish(unit("van PK 1", "1110", status="disordered"), *row("foe", "AX", 10, range(7, 14), defence=-1))
    assert not zones.near_enemy(acted(game, "battle:van").state, "south", at(game, "van-pk1")[0])


def test_a_disordered_unit_that_is_safe_is_left_to_rally():
    game = skirmish(unit("van PK 1", "1510", status="disordered"), unit("van PK 2", "1511"), unit("foe PK 1", "0310"))
    assert at(acted(game, "battle:van"), "van-pk1") == ("1510", "normal")


def test_a_unit_turns_from_showing_its_back():
    game = skirmish(unit("van PK 1", "1510", facing="south"), *row("foe", "PK", 8, range(8, 13)))
    acted(game, "battle:van")
    assert all(hex < at(game, "van-pk1")[0] for hex in zones.front(game.state, "van-pk1"))


def test_a_shield_wall_does_not_run_down_its_hill_after_archers():
    game = acted(play(battle("hastings"), "pass"))
    foot = [id for id in game.state.fighting("saxon") if game.state.kind(id).shield_wall]
    assert all(distance(game, at(game, id)[0], game.content.pieces[id].hex) <= 2 for id in foot)


def test_a_shield_wall_on_a_hill_stays_there():
    wall, hill = row("van", "PK", 12, range(7, 13), shield_wall=True), {f"12{n:02}": 1 for n in range(1, 21)}
    game = acted(skirmish(*wall, *row("foe", "PK", 6, range(7, 13)), heights=hill, timed="north"), "battle:van")
    assert all(game.state.units[each[3]].shield_wall for each in wall)


def test_foot_that_wait_for_horse_lock_their_shields():
    line = row("van", "PK", 14, range(7, 13))
    game = acted(skirmish(*line, *row("foe", "MM", 6, range(7, 13)), timed="north"), "battle:van")
    assert sum(game.state.units[each[3]].shield_wall for each in line) >= 4


# Leaders and Standards


def test_a_leader_lends_his_charisma_to_the_attack_that_it_could_sway():
    """One attack cannot fail, and the other is on the richer prize."""
    foes = unit("foe PK 1", "1006", 9, status="disordered"), unit("foe MM 2", "1012", -1, status="disordered")
    van = unit("van AX 1", "1106"), unit("van AX 2", "1112")
    game = acted(skirmish(*van, *foes, leaders={"van": "1308"}, ratings={"van": {"charisma": 2}}), "battle:van")
    assert [each.defender for each in logged(game, Fought) if "leader" in dict(each.modifiers)] == ["Foe MM 2"]


def test_leaders_are_posted_within_range_of_the_overall_commander():
    game = khgame.new_game("hastings", seed=1)

    def helped():
        return {id for id in game.content.battles if command.continuation_modifiers(game.state, id)}

    before = helped()
    while not game.rules.policy.opens_plan(game.state):
        game.choose(choice(game))
    assert helped() > before


def test_a_leader_rides_to_where_he_commands_his_battle():
    line, short = row("van", "PK", 12, (8, 10, 12), status="disordered"), {"van": {"range": 2}}
    game = acted(skirmish(*line, unit("foe PK 1", "0210"), leaders={"van": "1810"}, ratings=short), "battle:van")
    assert not command.out_of_command(game.state, "van")


def test_the_overall_commander_leaves_a_unit_that_is_about_to_be_overrun():
    van = unit("van PK 1", "1110", status="disordered"), *row("van", "PK", 17, (10, 11), first=2)
    chief = {"van": {"overall": True}}
    game = skirmish(*van, *row("foe", "AX", 10, range(8, 13)), leaders={"van": "1110"}, ratings=chief)
    assert acted(game, "battle:van").state.leaders["van"].hex != at(game, "van-pk1")[0]


def test_the_retired_are_rallied_before_they_break_the_army():
    game = skirmish(
        *retired("van", "1910", "1911", "1909"), *row("van", "PK", 12, (9, 11)), unit("foe PK 1", "1010"), level=9
    )
    assert choice(game) == "standard:van"


def test_a_standard_with_nobody_to_rally_is_not_raised():
    assert choice(skirmish(unit("van PK 1", "1510"), unit("foe PK 1", "0210"))) == "battle:van"


def test_standards_are_planted_beyond_the_enemys_first_rush():
    game = khgame.new_game("tinchebrai", seed=1)
    while game.state.stack[-1].topic == "Setting up":
        game.choose(choice(game))
    state = game.state
    for id, hex in state.standards.items():
        enemies = state.fighting(game.content.enemy[game.content.seat_of[id]])
        assert min(distance(game, hex, state.units[each].hex) for each in enemies) > 6, id


# Which Battle, and the clock


def test_the_battle_that_can_strike_acts_before_one_that_can_only_march():
    foes = row("foe", "PK", 10, (9, 12), status="disordered")
    assert choice(skirmish(*row("van", "PK", 19, (2, 3)), *row("rear", "PK", 12, (9, 12)), *foes)) == "battle:rear"


def test_a_fresh_reserve_is_brought_up_rather_than_a_spent_battle_fed_in():
    wall = row("foe", "AX", 8, range(5, 16), defence=-3, shield_wall=True)
    assert choice(skirmish(unit("van PK 1", "0910"), *row("rear", "AX", 18, range(6, 15)), *wall)) == "battle:rear"


def test_it_tries_to_continue():
    game = skirmish(unit("van PK 1", "1510"), unit("rear PK 1", "1514"), unit("foe PK 1", "0210"))
    assert choice(play(game, "battle:van", "done")) == "battle:rear"


def test_the_last_tick_is_passed_away_whatever_else_is_on_offer():
    foes = row("foe", "PK", 10, (9, 11, 13), status="disordered")
    assert choice(skirmish(*row("van", "MM", 13, (9, 11, 13)), *foes, timed="north", clock=1)) == "pass"


def test_the_side_that_waits_strikes_an_enemy_who_comes_too_near():
    foes = row("foe", "A", 10, (8, 12), status="disordered")
    assert choice(skirmish(*row("van", "AX", 12, (8, 12)), *foes, FAR_FOE, timed="north")) == "battle:van"


def test_the_timed_side_attacks_a_shield_wall_when_time_is_short():
    wall = row("foe", "PK", 10, range(1, 21), shield_wall=True)
    assert logged(acted(skirmish(*row("van", "PK", 12, range(8, 12)), *wall, clock=2)), Fought)


def test_the_timed_side_never_passes():
    wall = row("foe", "AX", 10, range(1, 21), defence=-3, shield_wall=True)
    assert choice(skirmish(unit("van PK 1", "1210"), *wall)) != "pass"


def test_an_army_that_is_sure_to_break_strikes_for_a_draw_and_brings_up_no_reserve():
    game = battle("stamford-bridge")
    saxons, norwegians = (game.state.fighting(seat) for seat in ("saxon", "norwegian"))

    def arrange(state):
        state.dismay = {"norwegian": 16, "saxon": 8}
        state.change(saxons[0], hex=zones.front(state, norwegians[0])[0], status="disordered")
        state.notes |= {"arrived:orre"}
        state.stack[-1] = ChooseActivation("norwegian")

    game.edit(arrange)
    assert "battle:orre" in game.decision.ids
    assert logged(acted(game), Fought | Fired)


# Counters


def about_to_continue(rating, *held):
    foes = row("foe", "MM", 9, (8, 10, 12))
    van = *row("van", "PK", 12, (8, 10, 12), status="disordered"), unit("rear PK 1", "1818")
    game = skirmish(
        *van, *foes, hands={"north": ("opportunity-1",), "south": held}, ratings={"van": {"activation": rating}}
    )
    play(game, "battle:rear")
    while game.decision.kind != "continue":
        game.choose("pass" if game.decision.kind == "sway" else "done")
    return play(game, "battle:van")


def test_it_seizes_the_turn_from_a_leader_who_is_likely_to_continue():
    assert choice(about_to_continue(7)) == "play:opportunity-1:foe"


def test_it_keeps_its_counter_against_a_leader_who_is_likely_to_fail():
    assert choice(about_to_continue(1)) == "pass"


@pytest.mark.parametrize(("rating", "answer"), [(1, "pass"), (7, "play:negation")])
def test_a_seizure_is_negated_only_if_continuing_is_a_better_chance_than_its_failing(rating, answer):
    assert choice(play(about_to_continue(rating, "negation"), "play:opportunity-1:foe")) == answer


def test_unsteady_troops_is_played_on_horse_that_are_about_to_be_attacked():
    game = skirmish(
        *row("van", "AX", 11, (10, 11)), unit("foe MM 1", "1010", -2), hands={"south": ("unsteady-troops",)}
    )
    assert [each.on for each in logged(acted(game, "battle:van"), Played)] == ["Foe MM 1"]


def test_battle_cry_is_not_spent_on_a_unit_that_will_rally_anyway():
    van = unit("van PK 1", "1810", status="disordered")
    game = acted(skirmish(van, unit("foe PK 1", "0210"), hands={"south": ("battle-cry",)}), "battle:van")
    assert (logged(game, Played), logged(game, Activated)[0].battle) == ([], "van")


def test_battle_cry_is_kept_while_the_battle_that_is_moving_cannot_reach_the_unit():
    foes = unit("foe PK 1", "1010", status="disordered"), unit("foe PK 2", "1011")
    game = skirmish(unit("van PK 1", "1210"), unit("rear PK 1", "1919"), *foes, hands={"north": ("battle-cry",)})
    assert choice(play(game, "battle:rear")) == "pass"


def test_battle_cry_saves_horse_that_are_about_to_be_killed():
    foes = unit("foe MM 1", "1010", status="disordered"), unit("foe PK 1", "0218", status="disordered")
    game = skirmish(*row("van", "AX", 12, (9, 11)), *foes, hands={"north": ("battle-cry",)})
    assert choice(play(game, "battle:van")) == "play:battle-cry:foe-mm1"


def test_a_standard_is_carried_to_those_who_have_retired_out_of_its_reach():
    game = acted(skirmish(unit("van PK 1", "2020"), *retired("van", "1610", "1611", "1710"), FAR_FOE), "standard:van")
    assert max(distance(game, game.state.standards["van"], hex) for hex in ("1610", "1611", "1710")) <= 1


def test_a_standard_is_carried_out_of_the_enemys_reach():
    game = skirmish(*row("van", "PK", 5, range(14, 20)), unit("foe PK 1", "1510"))
    assert distance(acted(game, "standard:van"), game.state.standards["van"], "1510") > 4


def test_horse_that_are_to_wait_in_a_wood_dismount():
    def deployed(sign):
        content = khgame.new_game("evesham").content
        plain = content.scenario.map
        ground = tuple(line.replace(".", sign) for line in plain.ground)
        scenario = evolve(content.scenario, timed="baronial", map=evolve(plain, ground=ground))
        game = Game.start(khgame.new_game("evesham").rules, evolve(content, scenario=scenario), 1)
        while game.decision.seat == "royalist" and game.decision.kind != "activate":
            game.choose(choice(game))
        return {unit.kind for unit in game.state.units.values()}

    assert "dismounted" in deployed("w") - deployed(".")


# Exits


def test_horse_with_a_clear_road_make_for_an_exit():
    game = moved(battle("evesham"), leicester_mm1="1126", leicester_mm2="1227", leicester_mm3="1127")
    before = [distance(game, at(game, f"leicester-mm{n}")[0], "1018") for n in (1, 2, 3)]
    acted(game, "battle:leicester", until=("declare",))
    for n, far in enumerate(before, 1):
        hex, status = at(game, f"leicester-mm{n}")
        assert status == "exited" or distance(game, hex, "1018") <= far - 4


def test_it_wins_by_the_exits_when_enough_can_leave():
    places = {f"leicester_mm{n}": f"12{15 + n}" for n in (1, 2, 3)} | {
        f"leicester_pk{n}": f"11{15 + n}" for n in (1, 2, 3)
    }
    game = acted(moved(battle("evesham"), **places))
    assert game.result.winners == ("baronial",)

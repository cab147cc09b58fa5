"""A fight, man to man."""

import pytest

import khgame
from khgame.games.guiscard.entries import Attacked, FightEnded, Told
from khgame.games.guiscard.rules.fight import judging, melee
from tests.games.guiscard.build import BLUES, REDS, attacks, fight, logged, offered, option, play, until

DOWN = {"rises": 3, "mounted": False}


def duel(attackers, defenders, *args, **more):
    """With men to spare on each side. The first defender's index is three more than the attackers named."""
    return fight(attackers | REDS, defenders | BLUES, *args, **more)


def reach(game, man=0):
    if game.decision.kind == "shoot":
        play(game, "done")
    return offered(play(game, f"man:{man}"), "to")


def blow(game, *strikes, die):
    while game.decision.kind != "strike":
        play(game, "done")
    game.script_dice(die)
    play(game, *(f"strike:{each}" for each in strikes))
    return play(game, "done") if game.decision and game.decision.kind == "strike" else game


def test_the_defender_sets_up_first_each_in_its_zone_and_over_thirty_men_use_two_sheets():
    for scenario, rows, columns in (
        ("olivento", range(13, 17), 12),
        ("san-martino", range(10, 17), 12),
        ("cerami", range(13, 17), 24),
    ):
        game = khgame.new_game(scenario, seed=1)
        assert game.decision.seat == game.seats[1]
        hexes = offered(play(game.clone(), game.decision.ids[0]), "to")
        assert ({int(hex[2:]) for hex in hexes}, int(max(hexes)[:2])) == (set(rows), columns)
        assert {hex[2:] for hex in offered(play(game, "drill", "man:1"), "to")} == {"01", "02", "03"}


@pytest.mark.parametrize(
    ("shooter", "hex", "target", "modifiers"),
    [
        ("AR", "0705", "LI", {"weapon": 2}),
        ("AR", "0706", "LI", {"weapon": 2, "range": 1}),
        ("AR!", "0713", "GD", {"weapon": 2, "range": 2, "armour": 1, "wounded": 1}),
        ("HA", "0705", "LI", {"weapon": 1, "range": 1}),
        ("LC", "0705", "LI", {"weapon": 2, "range": 2}),
    ],
)
def test_the_modifiers_of_a_shot(shooter, hex, target, modifiers):
    assert attacks(play(duel({"0701": shooter}, {hex: target}), "shoot:0:4", dice=(10,))) == [(modifiers, "missed")]


def test_who_can_shoot_and_at_what():
    def shots(attackers, defenders):
        game = duel(attackers, defenders)
        return offered(game, "shoot")

    assert shots({"0701": "AR"}, {"0714": "LI"}) == []
    assert "0:4" not in shots({"0506": "AR"}, {"0510": "LI"}) and "0:4" in shots({"0506": "AR"}, {"0508": "LI"})
    assert shots({"0701": "AR"}, {"0702": "LI"}) == []
    game = play(duel({"0701": "AR", "0703": "LI"}, {"0704": "LI"}), "shoot:0:5", dice=(10,))
    assert attacks(game)[0][0] == {"weapon": 2, "engaged": 2}


@pytest.mark.parametrize(
    ("sheet", "origin", "hex", "results"),
    [
        ("flat", "0704", "0707", "kwwwrrmmmm"),
        ("flat", "0804", "0806", "wwwrrrmmmm"),
        ("flat", "0506", "0508", "wwrrrmmmmm"),
        ("town", "0307", "0310", "wrrrmmmmmm"),
    ],
)
def test_each_roll_of_a_bow_against_each_cover(sheet, origin, hex, results):
    games = (play(duel({origin: "AR"}, {hex: "LI"}, sheet), "shoot:0:4", dice=(die,)) for die in range(1, 11))
    assert "".join(attacks(game)[0][1][0] for game in games) == results


def test_an_even_die_fells_the_horse_even_of_a_wounded_rider_and_the_odds_say_so():
    game = duel({"0704": "AR"}, {"0707": "KO!"})
    assert option(game, "shoot:0:4").caption.odds[0].chances == {
        "killed": 0.2,
        "wounded": 0,
        "unhorsed": 0.2,
        "recoils": 0.2,
    }
    rider = play(game, "shoot:0:4", dice=(2,)).state.fight.fighters[4]
    assert (rider.dead, rider.mounted, game.state.values(rider)[1]) == (False, False, 1)


def test_a_man_who_shot_has_half_his_move_and_cannot_strike():
    game = play(duel({"0701": "AR"}, {"0704": "LI"}), "shoot:0:4", dice=(10,))
    hexes = reach(game)
    assert "0703" in hexes and "0501" in hexes and "0401" not in hexes
    assert play(game, "to:0703", "done").decision.seat == "blue"


def test_a_stunned_man_lies_through_his_next_turn_and_engages_nobody():
    game = blow(duel({"0705": "LI"}, {"0706": "LI"}), "0:4", die=7)
    assert attacks(game) == [({"odds": 1}, "stunned")] and "4" not in offered(game, "man")
    assert "0707" in reach(play(game.clone(), "done"))
    assert "4" in offered(play(game, "done", "done", "done"), "man")


def test_a_man_pays_for_ground_passes_friends_and_stops_beside_an_enemy():
    assert "0705" in reach(duel({"0701": "LI", "0702": "LI"}, {})) and "0706" not in reach(duel({"0701": "LI"}, {}))
    assert "0508" in reach(duel({"0505": "LI"}, {})) and "0508" not in reach(duel({"0504": "HC"}, {}))
    hexes = reach(duel({"0101": "LI"}, {"0202": "LI", "0301": "LI"}))
    assert sorted(hexes) == ["0102", "0201"]
    assert "0701" in reach(duel({"0705": "LI"}, {"0706": "LI"}))


def test_a_man_may_always_move_one_hex():
    assert "0508" in reach(duel({"0507": "HC!"}, {}))


def test_a_wall_is_climbed_from_its_foot_with_a_whole_move_and_never_down():
    assert "0310" not in reach(duel({"0308": "LI"}, {}, "town"))
    hexes = reach(duel({"0309": "LI"}, {}, "town"))
    assert "0310" in hexes and "0311" not in hexes
    assert not [hex for hex in reach(duel({"0310": "LI"}, {}, "town")) if hex[2:] < "10"]
    assert "0310" not in reach(play(duel({"0309": "AR"}, {"0110": "LI"}, "town"), "shoot:0:4", dice=(10,)))


@pytest.mark.parametrize(("works", "ways"), [(0, set()), (1, {"0610"}), (2, {"0610", "0810"})])
def test_one_work_breaks_the_gate_and_two_open_a_breach(works, ways):
    found = (hex for hex in ("0610", "0810") if hex in reach(duel({f"{hex[:2]}08": "LI"}, {}, "town", works=works)))
    assert set(found) == ways


@pytest.mark.parametrize(("die", "broken"), [(8, set()), (9, {"0610"})])
def test_an_idle_attacker_breaks_a_gate_on_nine_or_ten(die, broken):
    game = play(duel({"0609": "LI"}, {}, "town"), "done", dice=(die,))
    assert (game.state.fight.broken, len(logged(game, Told))) == (broken, 1)
    assert ("0610" in game.state.ground.gates) == (not broken)


@pytest.mark.parametrize(("man", "orders"), [("AR", ("shoot:0:4", "done")), ("LI", ("done", "strike:0:4"))])
def test_a_man_who_has_shot_or_struck_does_not_try_the_gate(man, orders):
    game = play(duel({"0609": man}, {"0606" if man == "AR" else "0608": "GD"}, "town"), *orders, dice=(6, 10))
    assert (len(attacks(game)), game.state.fight.broken) == (1, set())


def test_an_archer_who_is_freed_by_anothers_shot_shoots_on_drill_as_by_hand():
    sides = {"0705": "AR", "0508": "AR"}, {"0706": "PE!", "0702": "GD"}
    for drilled in (False, True):
        game = duel(*sides, dice=(1, 10, 10), drilled=(drilled, False))
        until(game, lambda decision, _: decision.kind != "shoot", by_hand=True)
        assert [each.attackers for each in logged(game, Attacked)][:2] == ["Archer 2", "Archer 1"]


def test_the_rest_are_still_proposed_after_a_shot_out_of_turn():
    game = play(duel({"0503": "AR", "0703": "AR"}, {"0606": "PE"}), "shoot:1:5", dice=(10,))
    assert game.decision.suggestion == "shoot:0:5"


def test_the_odds_of_a_blow():
    assert [melee.odds(attack, 10) for attack in (4, 5, 9, 10, 19, 20, 200)] == [-2, 0, 0, 1, 1, 2, 8]


def test_each_total_of_a_blow():
    results = [attacks(blow(duel({"0705": "PE"}, {"0706": "LI"}), "0:4", die=die))[0][1] for die in range(1, 11)]
    assert results == ["striker wounded"] * 2 + [
        "striker recoils",
        "nothing",
        "nothing",
        "recoils",
        "recoils",
        "stunned",
        "wounded",
        "wounded",
    ]
    assert [attacks(blow(duel({"0705": "MI"}, {"0706": "PE"}), "0:4", die=die))[0][1] for die in (8, 9)] == [
        "wounded",
        "killed",
    ]


def test_strikers_add_their_attacks_and_a_rider_charges_from_three_hexes():
    for origin, charge in (("0702", {"charge": 1}), ("0703", {})):
        game = play(duel({origin: "HC", "0605": "LI"}, {"0706": "GD"}), "man:0", "to:0705")
        assert attacks(blow(game, "0:5", "1:5", die=1))[0][0] == {"odds": 3, "together": 1, "armour": -1, **charge}


def test_footing_is_the_strikers_worst_less_the_targets():
    game = blow(duel({"0309": "MI", "0210": "MI"}, {"0310": "LI"}, "castle"), "0:5", "1:5", die=10)
    assert attacks(game)[0][0]["footing"] == -1 - 3


@pytest.mark.parametrize(
    ("target", "changes", "die", "result"),
    [("LI!", {}, 6, "killed"), ("LI!", {}, 7, "killed"), ("LI!", {}, 4, "recoils"), ("LI", DOWN, 1, "killed")],
)
def test_a_second_harm_kills(target, changes, die, result):
    assert attacks(blow(duel({"0705": "LI"}, {"0706": target}, m4=changes), "0:4", die=die))[0][1] == result


def test_a_man_recoils_out_of_engagement_and_with_no_way_back_is_wounded():
    game = blow(duel({"0705": "LI", "0506": "LI"}, {"0706": "LI"}), "0:5", die=5)
    assert game.state.fight.fighters[5].hex == "0707"
    game = duel({"0102": "LI"}, {"0101": "LI"})
    assert option(play(game, "done"), "strike:0:4").caption.odds[0].chances["recoils"] == 0
    assert attacks(blow(game, "0:4", die=5))[0][1] == "wounded"


def test_the_lead_man_may_step_up_the_wall_but_not_down():
    game = play(blow(duel({"0309": "GD"}, {"0310": "PE"}, "town"), "0:4", die=10 - 4), "step")
    assert game.state.fight.fighters[0].hex == "0310"
    game = blow(duel({"0309": "PE"}, {"0310": "GD"}, "town", turn=1), "4:0", die=10)
    assert (attacks(game)[0][1], game.decision.seat) == ("killed", "red")


def test_losses_count_the_dead_and_those_wounded_in_this_fight():
    dead = {"hex": "", "dead": True}
    game = fight({"0101": "CO5", "0102": "LI", "0103": "LI", "0104": "LI!"} | REDS, BLUES, m2={"wounded": True})
    game.edit(lambda state: [state.fight.change(index, **dead) for index in (0, 1)])
    assert judging.losses(game.state.fight, 0) == 2 + 1 + 0.5


@pytest.mark.parametrize(
    ("sheet", "bands", "points"), [("flat", (0, 3), [1.6, 2.4]), ("flat", (1, 2), [1.8, 2]), ("town", (2, 2), [2, 2.8])]
)
def test_a_side_breaks_at_its_bands_share_and_later_behind_walls(sheet, bands, points):
    state = duel({"0101": "LI"}, {"0116": "LI"}, sheet, bands=bands).state
    assert [judging.breaking_point(state, side) for side in (0, 1)] == points


def test_the_side_that_did_not_play_is_judged_first():
    game = fight({"0705": "PE", "0305": "GD"}, {"0706": "LI", "0306": "PE"}, bands=(0, 0), m0={"wounded": True})
    play(game, "done", "strike:0:2", "strike:1:3", dice=(1, 10))
    assert [result for _, result in attacks(game)] == ["striker killed", "killed"]
    assert (game.result or play(game, "stay").result).winners == ("red",)


@pytest.mark.parametrize("is_duel", [False, True])
def test_in_a_duel_a_commanders_death_loses(is_duel):
    game = play(blow(duel({"0705": "CO5"}, {"0706": "CO3!"}, duel=is_duel), "0:4", die=10), "stay")
    assert bool(game.result) == is_duel


@pytest.mark.parametrize(("inside", "ending", "winner"), [(1, "drew off", "blue"), (2, "overrun", "red")])
def test_after_ten_rounds_the_attacker_needs_twice_the_defenders_in_their_zone(inside, ending, winner):
    game = play(fight({f"0{n}13": "LI" for n in range(1, inside + 1)}, {"1216": "LI", "1201": "LI"}, turn=19), "done")
    assert (logged(game, FightEnded)[0].ending, game.result.winners) == (ending, (winner,))


def test_a_side_may_give_up_or_take_the_drill_only_before_it_has_done_anything():
    game = duel({"0101": "LI"}, {})
    assert {"drill", "give-up"}.isdisjoint(play(game.clone(), "man:0", "stay").decision.ids)
    assert option(game, "give-up").caption.warning and play(game, "give-up").result.winners == ("blue",)


@pytest.mark.parametrize("scenario", ["bisignano", "olivento", "san-martino", "cerami"])
def test_a_fight_by_hand_that_takes_every_proposal_is_the_drills_die_for_die(scenario):
    for seed in (0, 28, 36):
        drilled = play(khgame.new_game(scenario, seed=seed), "drill", "drill")
        by_hand = until(khgame.new_game(scenario, seed=seed), lambda *_: False, by_hand=True)
        half = until(
            khgame.new_game(scenario, seed=seed),
            lambda decision, state: state.fight.turn > 2 and "drill" in decision.ids,
            True,
        )
        for game in (by_hand, until(half, lambda *_: False)):
            assert game.view(None).entries() == drilled.view(None).entries()
            assert [each.hex for each in game.state.fight.fighters] == [
                each.hex for each in drilled.state.fight.fighters
            ]
            assert game.state.drawn == drilled.state.drawn


def after_drill(attackers, defenders, *args, turn=0, **more):
    """The hexes of all, after one turn of the drill."""
    game = fight(attackers, defenders, *args, turn=turn, drilled=(turn % 2 == 0, turn % 2 == 1), dice=(4,) * 9, **more)
    return [each.hex for each in game.state.fight.fighters], attacks(game)


def test_the_drill_spends_four_in_the_first_round_and_a_defender_waits_three():
    assert after_drill({"0701": "HC"}, {"0716": "LI"})[0][0] == "0705"
    assert after_drill({"0701": "HC"}, {"0716": "LI"}, turn=2)[0][0] == "0707"
    assert [after_drill({"0701": "LI"}, {"0716": "LI"}, turn=turn)[0][1] for turn in (5, 7)] == ["0716", "0712"]
    assert after_drill({"0711": "LI"}, {"0716": "LI"}, turn=3)[0][1] == "0712"


def test_the_drill_climbs_keeps_inside_its_walls_and_drops_a_hopeless_blow():
    assert after_drill({"0309": "LI"}, {"1216": "LI"}, "town")[0][0] == "0310"
    assert after_drill({"0605": "LI"}, {"0611": "LI"}, "town", turn=7, works=1)[0][1][2:] == "10"
    assert after_drill({"0705": "PE"}, {"0706": "HC"})[1] == []
    assert (
        len(after_drill({"0705": "MI"}, {"0706": "HC"})[1]) == 1
        and after_drill({"0705": "HC"}, {"0706": "MI"}, turn=1)[1] == []
    )

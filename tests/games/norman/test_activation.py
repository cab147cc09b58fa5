"""Free Activations, continuation, seizure, loss checks and the clock."""

import pytest

from tests.games.norman.build import at, eliminate, flight, headings, offered, play, rolls, skirmish, unit

LINES = unit("van PK 1", "1510"), unit("rear PK 1", "1514"), unit("foe PK 1", "0410"), unit("aid PK 1", "0414")


def about_to_continue(**more):
    return play(skirmish(*LINES, **more), "battle:van", "done")


def asked(game):
    return game.decision.seat, game.decision.kind


@pytest.mark.parametrize(("die", "then"), [(4, ("south", "orders")), (5, ("north", "activate"))])
def test_a_battle_continues_on_its_leaders_rating_or_less(die, then):
    game = about_to_continue()
    assert offered(game, "battle") == ["rear"]
    assert asked(play(game, "battle:rear", dice=[die])) == then


def test_each_success_makes_the_next_harder_and_the_overall_commander_makes_it_easier():
    game = play(about_to_continue(), "battle:rear", "done", dice=[0])
    assert asked(play(game.clone(), "battle:van", dice=[4])) == ("north", "activate")
    assert asked(play(game, "battle:van", dice=[3])) == ("south", "orders")
    for reach, then in ((4, "south"), (3, "north")):
        game = about_to_continue(ratings={"van": {"overall": True, "range": reach}})
        assert play(game, "battle:rear", dice=[5]).decision.seat == then


def test_an_armys_only_battle_may_follow_itself():
    game = play(skirmish(LINES[0], LINES[2]), "battle:van", "done")
    assert offered(game, "battle") == ["van"]


def test_a_battle_may_follow_a_standard():
    game = play(skirmish(*LINES), "standard:van", "to:1810")
    assert (game.state.standards["van"], offered(game, "battle")) == ("1810", ["van", "rear"])


@pytest.mark.parametrize(
    ("choice", "named"), [("battle:van", "Van"), ("standard:van", "Van's Standard"), ("pass", "pass")]
)
def test_every_use_of_a_free_activation_has_a_heading_in_the_log(choice, named):
    assert headings(play(skirmish(*LINES), choice))[-1] == f"South Free Activation: {named}"


@pytest.mark.parametrize(("die", "then"), [(6, ("north", "orders")), (7, ("south", "activate"))])
def test_a_seizure_takes_the_turn_or_else_gives_a_free_activation(die, then):
    game = play(about_to_continue(hands={"north": ("opportunity-3",)}), "battle:rear")
    assert asked(play(game, "play:opportunity-3:aid", dice=[die])) == then
    assert game.state.hands["north"] == ()
    assert not any("continue" in roll for roll in rolls(game))
    assert then[0] == "north" or "van" in offered(game, "battle")


def test_a_negation_cancels_the_seizure_and_the_continuation_is_rolled():
    game = about_to_continue(hands={"north": ("opportunity-3",), "south": ("negation",)})
    play(game, "battle:rear", "play:opportunity-3:aid", dice=[0])
    assert [each.caption.details[0] for each in game.decision.options] == [
        "He seizes it on 70% (0-6). If he fails, you have a Free Activation",
        "Rear continues on 50% (0-4)",
    ]
    play(game, "play:negation")
    assert (game.state.active.battle, rolls(game)) == ("rear", ["Rear tries to continue: succeeds"])


def test_a_window_opens_whatever_the_hand_holds_and_tells_the_other_side_nothing():
    games = [play(about_to_continue(hands={"north": (held,)}), "battle:rear") for held in ("negation", "opportunity-1")]
    assert [asked(game) for game in games] == [("north", "seize")] * 2
    assert list(games[0].decision.ids) == ["pass"]
    assert games[0].view("south").to_dict() == games[1].view("south").to_dict()


def test_the_inactive_side_sways_troops_first_and_then_the_active():
    units = unit("van PK 1", "1010", status="disordered"), unit("van PK 2", "1011"), unit("foe PK 1", "0911")
    game = play(skirmish(*units, hands={"north": ("unsteady-troops",), "south": ("battle-cry",)}), "battle:van")
    assert (asked(game), offered(game, "play")) == (("north", "sway"), ["unsteady-troops:van-pk2"])
    play(game, "play:unsteady-troops:van-pk2", "play:battle-cry:van-pk1")
    assert (at(game, "van-pk1")[1], at(game, "van-pk2")[1], asked(game)) == (
        "normal",
        "disordered",
        ("south", "orders"),
    )


def test_only_the_untimed_sides_pass_runs_the_clock_and_the_timed_side_loses_at_nought():
    game = play(skirmish(*LINES, clock=2), "pass")
    assert game.state.clock == 2
    assert play(game, "pass").state.clock == 1
    assert play(game, "pass", "pass").result.winners == ("north",)


def test_the_clock_also_falls_each_hour_so_that_no_battle_is_endless():
    game = skirmish(*LINES, clock=2)
    while game.decision:
        play(
            game,
            next(
                (
                    each
                    for each in ("done", "battle:van", "battle:foe")
                    if each in game.decision.ids and game.decision.kind != "continue"
                ),
                "pass",
            ),
        )
    assert (game.result.winners, sum(game.state.free_activations.values())) == (("north",), 25)


def test_flight_points_are_for_the_retired_and_the_eliminated():
    units = (
        unit("van PK 1", "1510"),
        unit("van MM 1", "1511"),
        unit("van A 1", "1512"),
        unit("van PK 2", "1910", status="retired"),
    )
    game = skirmish(*units, LINES[2])
    assert flight(game, "south") == 1
    assert flight(eliminate(game, "van-mm1"), "south") == 4
    assert flight(eliminate(game, "van-a1"), "south") == 6


@pytest.mark.parametrize(
    ("dice", "winners"), [((8, 8), None), ((9, 8), ("north",)), ((8, 9), ("south",)), ((9, 9), ())]
)
def test_an_army_breaks_when_its_points_and_a_die_exceed_its_level(dice, winners):
    game = play(eliminate(skirmish(*LINES, level=10), "rear-pk1", "aid-pk1"), "battle:van", "done", dice=dice)
    assert (game.result and game.result.winners) == winners


def test_there_is_no_loss_check_after_a_continuation_or_a_pass():
    game = eliminate(skirmish(*LINES, level=10), "aid-pk1")
    play(game, "battle:van", "done", "battle:rear", "done", "pass", "pass", dice=[0, 0])
    assert sum("Loss check" in roll for roll in rolls(game)) == 1


def test_playing_one_of_two_like_counters_does_not_tell_whether_the_other_is_held():
    def after(hand):
        game = play(about_to_continue(hands={"north": hand}), "battle:rear")
        return play(game, game.decision.ids[1], dice=[9])

    both, one = after(("opportunity-1", "opportunity-2")), after(("opportunity-2", "negation"))
    assert both.view("south").to_dict() == one.view("south").to_dict()
    assert (both.state.hands["north"], one.state.hands["north"]) == (("opportunity-2",), ("negation",))

import random

import pytest

import khgame
from khgame.engine.match_settings import StandingOrder
from khgame.games.kingdom.queries import standing_orders
from khgame.games.kingdom.screen import orders as in_words
from tests.games.kingdom.build import army, follow_suggestions, held, marching, play, siege

C, HORSE = "christian", "3-6/2-6"


def ordered(game, *orders):
    """What these orders, each "kind" or "kind subject", answer for the seat that is asked."""
    given = [StandingOrder(game.decision.seat, *each.split()) for each in orders]
    return game.rules.standing_order(game.decision, given, game.view)


def entering_tiberias(*parts, units):
    return play(marching(army("saladin", units, at="banyas", type="3-4/2-4"), *parts), "march:tiberias")


@pytest.mark.parametrize(
    ("units", "least", "answer"),
    [(8, "80", "intercept:guy"), (8, "never", "decline"), (1, "50", "decline"), (8, "unheard-of", None)],
)
def test_an_army_intercepts_only_at_the_chosen_odds(units, least, answer):
    game = entering_tiberias(army("guy", units, at="acre"), units=2)
    assert ordered(game, f"intercept-if {least}") == answer


def test_a_leader_who_is_held_back_does_not_intercept_at_any_odds():
    game = entering_tiberias(army("guy", 8, at="acre"), units=2)
    assert ordered(game, "intercept-if 50", "intercept guy") == ordered(game, "intercept guy") == "decline"
    assert ordered(game, "intercept raymond-iii") is None


def test_no_army_leaves_a_siege_to_intercept():
    parts = army("saladin", 1, at="banyas"), army("guy", 8, at="acre"), held("acre", "ayyubids"), siege("acre")
    game = play(marching(*parts), "march:tiberias")
    assert "intercept:guy" in game.decision.ids
    assert ordered(game, "intercept-if 50") == "decline"


@pytest.mark.parametrize(
    ("units", "when", "answer"),
    [
        (8, "outnumbered", "withdraw"),
        (2, "outnumbered", "stand"),
        (3, "outnumbered", "withdraw"),
        (3, "two-to-one", "stand"),
        (4, "two-to-one", "withdraw"),
        (1, "always", "withdraw"),
        (8, "never", "stand"),
    ],
)
def test_a_force_withdraws_at_the_chosen_odds(units, when, answer):
    game = entering_tiberias(army("guy", 2, at="tiberias", type=HORSE), units=units)
    assert ordered(game, f"withdraw-if {when}", "avoid-if never") == answer


def test_a_way_out_with_no_order_is_left_to_the_player():
    game = entering_tiberias(army("guy", 2, at="tiberias", type=HORSE), units=8)
    assert ordered(game, "withdraw-if never") is ordered(game, "avoid-if always") is ordered(game) is None


def test_a_force_too_large_for_the_castle_avoids_toward_a_friendly_stronghold():
    game = entering_tiberias(army("guy", 6, at="tiberias", type=HORSE), units=8)
    verb, to = ordered(game, "withdraw-if always", "avoid-if always").split(":")
    assert (verb, game.view().position.strongholds[to].side) == ("avoid", C)
    assert ordered(game, "defend guy") == "withdraw"


@pytest.mark.parametrize(("where", "verb"), [("walls", "withdraw"), ("road", "retreat")])
def test_a_beaten_defender_goes_where_it_was_told(where, verb):
    game = entering_tiberias(army("guy", 3, at="tiberias", type=HORSE), units=4)
    play(game, "stand", dice=[6, 1])
    follow_suggestions(game, "retreat")
    assert ordered(game, f"retreat-to {where}").startswith(verb)
    assert ordered(game) is None


def test_those_who_were_there_stay_beside_the_interceptors():
    game = entering_tiberias(army("guy", 2, at="acre"), army("raymond-iii", 2, at="tiberias", type=HORSE), units=8)
    play(game, "intercept:guy", "go")
    assert any(id.startswith("avoid") for id in game.decision.ids)
    assert ordered(game, "avoid-if always") == "stand"


def positions(scenario, seed, most):
    game, dice = khgame.new_game(scenario, seed=seed), random.Random(seed)
    plan = None
    for _ in range(most):
        if game.decision is None:
            return
        yield game, dice
        choice, plan = game.rules.policy.answer(game.state, game.decision.ids, plan)
        game.choose(choice)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("scenario", "DABCEFGHJ")
def test_whether_an_order_fires_and_what_it_does_are_the_same_with_any_hand(scenario):
    fired, hands_differed = set(), False
    for game, dice in positions(scenario, 3, 500):
        decision, seat = game.decision, game.decision.seat
        if decision.kind in ("card", "use", "march"):
            continue
        offered = [each.order for each in in_words.choices(seat, game.view(), ())]
        for orders in (standing_orders.usual(seat), dice.sample(offered, len(offered) // 2)):
            answer = game.rules.standing_order(decision, orders, game.view)
            assert answer is None or answer in decision.ids
            fired |= {decision.kind} if answer else set()
            for seed in range(3 * (game.state.unrevealed is None)):
                other = game.resample(None, seed)
                hands_differed |= other.state.hands[seat] != game.state.hands[seat]
                assert (other.decision.seat, other.decision.kind) == (seat, decision.kind)
                assert game.rules.standing_order(other.decision, orders, other.view) == answer
    assert hands_differed and {"response-card", "take-loss"} <= fired


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("scenario", "DABCEFGHJ")
def test_the_usual_orders_answer_during_the_other_sides_card_and_never_during_ones_own(scenario):
    for game, _ in positions(scenario, 5, 800):
        decision, active = game.decision, game.state.active
        answer = game.rules.standing_order(decision, game.rules.usual_orders(decision.seat), game.view)
        if active == decision.seat:
            assert answer is None
        # A target follows from a card that the captain has just played out of turn.
        elif active and decision.kind != "target":
            assert answer in decision.ids

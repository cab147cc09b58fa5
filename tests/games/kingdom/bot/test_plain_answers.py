"""Positions with a plainly right answer, which the captain must find.

Unless another is named, the map is scenario D's with no special rules: the Christian has 18 VP and needs 19 after
turn 6, and the Muslim has 14 and needs 25. Every die is a 1 unless others are given.
"""

from pathlib import Path

import pytest

import khgame
from khgame.bots import Seat, make_bot
from khgame.games.kingdom.bot.plans import Plan, marches_of
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.bot.stakes import SUDDEN_DEATH, stakes
from khgame.games.kingdom.bot.survey import Survey
from khgame.games.kingdom.entries import CardPlayed
from khgame.games.kingdom.rules.resistance import resistance
from tests.games.kingdom.build import (
    army,
    asked,
    begin_year,
    having,
    held,
    inside,
    logged,
    marching,
    opening,
    outside,
    owner,
    play,
    pool,
    position,
    score,
    siege,
    where,
)

SCENARIOS = Path(__file__).parent / "scenarios"
LAST_CARD = {"turn": 6, "round": 7}
POWERS = ("byzantium", "antioch", "tripoli", "armenia", "cyprus", "assassins", "ayyubids", "jerusalem")
NO_EMBASSIES = having(barred=frozenset(f"{side}:{power}" for side in ("christian", "muslim") for power in POWERS))


def answer(game):
    side = game.decision.seat
    return make_bot("captain", 1, side).choose(Seat(game, side))


def carry_on(game, until):
    """Captains answer for both sides. The choices of whoever began are returned."""
    bots, first, choices = {side: make_bot("captain", 1, side) for side in ("christian", "muslim")}, None, []
    while game.decision is not None and not (choices and until(game)):
        side = game.decision.seat
        choice, first = bots[side].choose(Seat(game, side)), first or side
        choices += [choice] * (side == first)
        game.choose(choice)
    return choices


def one_card(game):
    return carry_on(game, lambda game: asked(game) == "card" or game.state.phase != "actions")


def played(*parts, **settings):
    game = position(*parts, NO_EMBASSIES, **settings)
    return game, one_card(game)


def defenders(game, side, space):
    return len(outside(game, side, space).units) + len(inside(game, space).units)


# Victory conditions.


def own_scenario(name, *parts, **settings):
    return position(*parts, scenario=SCENARIOS / f"{name}.toml", enemy_hand=[], **settings)


def test_it_does_not_empty_the_city_whose_loss_ends_the_game():
    game = own_scenario("last-city", army("joscelin", 7, at="edessa"), army("zengi", 8, at="mosul"))
    one_card(game)
    assert defenders(game, "christian", "edessa") >= 3


def test_it_takes_the_city_that_ends_the_game():
    game = own_scenario("last-city", army("zengi", 8, at="mosul"), army("joscelin", 7, at="antioch"), dice=[6] * 4)
    one_card(game)
    assert game.result.winners == ("muslim",)


def test_it_gives_up_a_siege_to_relieve_the_city_whose_loss_ends_the_game():
    parts = army("joscelin", 8, at="aleppo"), siege("aleppo", 2), army("zengi", 6, at="edessa"), siege("edessa", 1)
    game = own_scenario("last-city", *parts)
    assert "march:edessa" in one_card(game)


def test_it_hurries_to_a_capital_that_is_open_to_attack():
    game = own_scenario("two-capitals", army("baldwin", 7, at="acre"), army("toghtekin", 9, at="damascus"))
    one_card(game)
    assert defenders(game, "christian", "jerusalem") >= 3


def test_it_makes_for_the_castle_that_wins_and_not_for_the_richest_city():
    game = own_scenario("one-castle", army("baldwin", 7, at="jerusalem"), dice=[6] * 9)
    carry_on(game, lambda game: game.state.round == 4)
    assert (owner(game, "homs"), owner(game, "cairo")) == ("jerusalem", "damascus")


def test_it_sails_when_no_road_leads_to_the_war():
    game = own_scenario("over-the-sea", army("amalric", 5, at="famagusta"))
    assert "sail:famagusta" in one_card(game)


def test_enough_vp_to_win_at_once_are_a_sudden_death():
    found = stakes(own_scenario("over-the-sea", army("amalric", 5, at="famagusta")).state, "muslim")
    assert found["acre"] == SUDDEN_DEATH > found["limassol"]


def test_the_second_of_two_cities_that_end_the_game_is_a_sudden_death():
    before, after = (position(*parts, scenario="F").state for parts in ((), (held("damascus", "crusaders"),)))
    assert stakes(before, "muslim")["cairo"] < stakes(after, "muslim")["cairo"] == SUDDEN_DEATH


# The last turn.


def test_on_the_last_card_it_calls_on_the_stronghold_that_would_win():
    game, _ = played(army("richard", 6, at="acre"), **LAST_CARD, dice=[6] * 9)
    assert game.result.winners == ("christian",)


def test_on_the_last_card_it_leaves_a_hopeless_siege_for_a_call():
    parts = army("saladin", 8, at="acre"), army("guy", 4, at="acre", inside=True), siege("acre", 7), score("muslim", 21)
    game, _ = played(*parts, **LAST_CARD, dice=[6] * 9)
    assert game.result.winners == ("muslim",)


def test_on_the_last_card_it_assaults_at_long_odds():
    parts = army("richard", 6, at="damascus"), army("ayyubids", 1, at="damascus", inside=True), siege("damascus", 2)
    assert answer(play(position(*parts, **LAST_CARD, dice=[2, 3]), "press:damascus", "roll")) == "assault"


def test_it_does_not_sail_from_a_rich_city_for_a_trifle_with_the_enemy_near():
    parts = army("guy", 5, at="acre"), army("saladin", 10, at="damascus"), held("famagusta", "ayyubids")
    game, _ = played(*parts, score("christian", 19), enemy_hand=[], **LAST_CARD)
    assert defenders(game, "christian", "acre") >= 2


def test_it_garrisons_against_the_enemy_s_last_card():
    parts = army("guy", 4, at="ascalon"), army("jerusalem", 3, at="acre"), army("saladin", 8, at="as-salt")
    game, _ = played(*parts, score("christian", 19), enemy_hand=[], **LAST_CARD)
    assert defenders(game, "christian", "jerusalem") >= 2


# Sieges.


@pytest.mark.parametrize("resistance", [0, 2, 4])
def test_it_presses_its_siege_though_another_city_is_open(resistance):
    parts = army("saladin", 12, at="acre"), siege("acre", resistance), army("jerusalem", 2, at="jerusalem")
    assert "press:acre" in played(*parts, enemy_hand=[])[1]


def test_it_presses_with_a_card_that_lets_its_commander_assault():
    game, _ = played(army("guy", 5, at="damascus"), siege("damascus", 0), hand=["op1"], dice=[2, 3, 6, 1])
    assert owner(game, "damascus") == "jerusalem"


def test_it_assaults_a_breach():
    game = position(army("saladin", 12, at="acre"), siege("acre", 1), dice=[3, 4])
    assert answer(play(game, "press:acre", "roll")) == "assault"


def test_it_does_not_throw_its_army_at_strong_walls():
    parts = army("saladin", 9, at="acre"), army("richard", 4, at="acre", inside=True), siege("acre", 4)
    assert answer(play(position(*parts, dice=[2, 3]), "press:acre", "roll")) == "wait"


def test_it_stays_at_its_siege_when_rain_cuts_its_march_short():
    parts = army("saladin", 12, at="acre"), siege("acre", 1), army("guy", 4, at="jerusalem")
    game = play(position(*parts, enemy_hand=["7"]), "activate:saladin", "go", "card:7")
    route = "acre", "tyre", "beirut", "tripoli", "tortosa", "margat", "latakia"
    plan = Plan(1, force=game.state.march.force, route=route)
    assert game.rules.policy.answer(game.state, game.decision.ids, plan)[0] == "stop"


def test_foot_stay_at_their_siege_when_rain_leaves_only_their_leader_the_pace():
    parts = army("guy", 10, at="damascus"), siege("damascus", 1), army("saladin", 2, at="cairo")
    game = play(position(*parts, enemy_hand=["7"]), "activate:guy", "go", "card:7")
    plan = Plan(1, force=game.state.march.force, route=("damascus", "an-nabk", "homs", "hama"))
    assert game.rules.policy.answer(game.state, game.decision.ids, plan)[0] == "stop"


def test_it_keeps_a_good_event_and_marches_on_another_card():
    game, _ = played(army("toulouse", 10, at="manbij"), pool("bohemond", 2), scenario="A", hand=["A4", "A5"])
    assert "A4" in game.state.hands["christian"] or logged(game, CardPlayed)[0].use == "event"


def test_a_point_of_strength_is_dearer_to_the_side_that_has_fewer():
    state = position(army("saladin", 14, at="damascus"), army("guy", 3, at="acre")).state
    assert Survey(state, "christian").point > 1.5 * Survey(state, "muslim").point


def test_it_relieves_a_city_from_a_weaker_army():
    parts = army("richard", 6, at="acre"), army("al-adil", 4, at="jerusalem"), siege("jerusalem", 1)
    assert "march:jerusalem" in played(*parts, enemy_hand=[])[1]


def test_it_does_not_throw_a_handful_at_a_great_army():
    parts = army("raymond-iii", 1, at="tiberias"), army("saladin", 12, at="jerusalem"), siege("jerusalem", 3)
    assert "march:jerusalem" not in played(*parts, enemy_hand=[])[1]


def test_a_strong_garrison_sallies_against_a_token_siege():
    parts = army("richard", 6, at="acre", inside=True), army("ayyubids", 2, at="acre"), siege("acre", 2)
    assert "attack" in played(*parts, enemy_hand=[])[1]


def test_its_idea_of_resistance_is_the_rules_own():
    for scenario in "DH":
        state = position(scenario=scenario, printed=True).state
        survey = Survey(state, "christian")
        for space in (space for space, holder in state.holder.items() if holder != "neutral"):
            assert survey.walls(space).resistance == resistance(state, space), space


# Holding, and raiding.


def test_it_raids_an_empty_city():
    game, _ = played(army("saladin", 10, at="damascus"), enemy_hand=[], dice=[6] * 9)
    assert "ayyubids" in (owner(game, "acre"), owner(game, "jerusalem"))


def test_it_prefers_an_empty_city_to_a_full_one():
    _, choices = played(army("saladin", 10, at="damascus"), army("guy", 4, at="jerusalem"), enemy_hand=[])
    assert "march:acre" in choices


def test_it_moves_idle_units_into_a_threatened_city():
    game, _ = played(army("jerusalem", 3, at="nablus"), army("saladin", 8, at="damascus"), enemy_hand=[])
    assert max(defenders(game, "christian", city) for city in ("acre", "jerusalem")) >= 2


def test_it_sails_into_a_besieged_port():
    parts = army("guy", 3, at="tripoli"), army("saladin", 12, at="acre"), siege("acre", 3)
    parts += army("antioch", 4, at="antioch"), army("jerusalem", 4, at="jerusalem"), score("christian", 19)
    assert "reinforce:acre" in played(*parts, enemy_hand=[], turn=6, round=5)[1]


def test_it_brings_a_crusade_ashore():
    game, _ = played(army("richard", 5, at="mediterranean"), army("saladin", 8, at="aleppo"), enemy_hand=[])
    assert where(game, "richard") != "mediterranean"


def test_it_uses_a_far_army():
    game, _ = played(army("barbarossa", 8, at="constantinople"), enemy_hand=[])
    assert where(game, "barbarossa") != "constantinople"


def test_a_small_garrison_goes_inside():
    game = marching(army("saladin", 12, at="tiberias"), army("guy", 3, at="acre"))
    assert answer(play(game, "march:acre")) == "withdraw"


def test_a_strong_army_does_not_hide_from_a_weak_one():
    game = marching(army("al-adil", 4, at="tiberias"), army("richard", 6, at="acre"))
    assert answer(play(game, "march:acre")) == "stand"


def test_an_army_does_not_shelter_in_a_worthless_castle_that_a_call_would_take():
    game = marching(army("richard philip", 10, at="hama"), army("saladin", 4, at="homs"), held("homs", low=True))
    assert answer(play(game, "march:homs")) != "withdraw"


# Mustering and set-up.


def mustered(*parts):
    game = position(*parts, NO_EMBASSIES)
    begin_year(game)
    carry_on(game, lambda game: game.state.phase != "mustering")
    return game


def test_it_musters_near_the_war():
    game = mustered(pool("saladin", 12))
    assert min(game.content.distance[where(game, "saladin")][city] for city in ("acre", "jerusalem", "antioch")) <= 6


def test_it_musters_a_garrison_for_each_threatened_city():
    game = mustered(pool("guy", 9), army("saladin", 12, at="tiberias"), siege("tiberias", 1))
    assert min(defenders(game, "christian", city) for city in ("acre", "jerusalem")) >= 2


def test_it_moves_a_garrison_step_to_the_castle_that_scores():
    game = mustered(
        held("kerak", low=True), having(fixed_garrisons=frozenset()), pool("guy", 9), army("guy", at="acre")
    )
    assert "kerak" not in game.state.low


def test_it_strips_worthless_castles_for_an_army():
    game = opening("D")
    carry_on(game, lambda game: asked(game) == "card")
    assert len(game.state.low) >= 4
    assert not {"kerak", "tripoli"} & game.state.low


def test_it_takes_fatimid_diplomacy():
    game = position(army("toulouse", 8, at="antioch"), held("antioch", "crusaders"), scenario="A")
    begin_year(game)
    if asked(game) != "offer-card":
        carry_on(game, lambda game: asked(game) == "offer-card")
    assert answer(game) == "take"


def test_it_counts_on_no_recruits_where_a_friend_has_already_marched():
    """In a civil war a neutral's units join a leader who comes to them, but not through a stack that is spent."""
    spent = army("dirgham", 1, at="cairo", side="christian"), having(marched=("dirgham",))
    game = position(army("amalric", 4, at="suez"), army("fatimids", 5, at="cairo"), *spent, scenario="C")
    plans = marches_of(Evaluation(game.state, "christian"), "amalric")
    beyond = [plan for plan in plans if "cairo" in plan.route[:-1]]
    assert beyond and not any(plan.terms.get("garrisons taken along") for plan in beyond)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.toml")), ids=lambda path: path.stem)
def test_it_plays_an_unfamiliar_scenario_to_its_end_and_seldom_passes(path):
    game = khgame.new_game(path, seed=1)
    carry_on(game, lambda game: False)
    uses = [entry.use for entry in logged(game, CardPlayed)]
    assert game.result is not None
    assert uses.count("pass") < len(uses) / 2

"""Set-up, planning, turns, Income, raids and the end."""

import pytest

import khgame
from khgame.engine.log import total
from khgame.games.outremer.entries import RaidJudged
from khgame.games.outremer.pieces import Slot
from khgame.games.outremer.rules import endings, gains, planning, raids, scoring, sequence, turns
from tests.games.outremer.build import (
    BASE,
    A,
    E,
    J,
    T,
    city,
    logged,
    new_round,
    offered,
    ordering,
    pay,
    play,
    position,
    realm,
    store,
    told,
    until,
)

NOTHING = "plan:home:home:home:home"


def test_a_chapter_is_set_up_with_capitals_saracens_shields_and_a_market():
    game = khgame.new_game(BASE, seed=1, options={"states": "Edessa, jerusalem"})
    state = game.state
    assert game.seats == (J, E)
    assert [city(game, id) for id in (J, E, T, "homs")] == [(J, 1, 4), (E, 1, 4), ("", 2, 4), ("", 3, 5)]
    assert store(game) == {"coins": 6, "wine": 1}
    assert realm(game).bishops == ((J, 1),) and realm(game).tactics == ("advance", "archers", "close-ranks")
    assert {state.shields[J], state.shields[E]} == {2, 3} and {state.shields[T], state.shields[A]} == {0, 1}
    assert [len(row) for row in state.market.values()] == [3, 2, 3, 2]


def test_bulls_and_governors_are_kept_at_once_and_only_the_governors_are_shown():
    game = khgame.new_game(BASE, seed=1)
    assert [(each.seat, len(each.ids)) for each in game.pending] == [(seat, 4) for seat in game.seats]
    kept = {each.seat: each.options[0].arguments for each in game.pending}
    for seat in (E, A, T):
        game.choose("keep:{}:{}".format(*kept[seat]), seat)
    assert not any(each.governor for each in game.view(J).position.cities.values())
    game.choose("keep:{}:{}".format(*kept[J]))
    seen = game.view(J).position
    assert {seat: seen.cities[seat].governor for seat in game.seats} == {seat: each[1] for seat, each in kept.items()}
    assert [face.bull for face in seen.states.values()] == [kept[J][0], None, None, None]
    assert (len(game.state.decks["bulls"].pile), len(game.state.decks["governors"].pile)) == (12, 5)


def planning_with(coins, **more):
    return position(
        *map(planning.Plan, (J, T)),
        planning.ShowPlans(),
        phase="planning",
        **{J: {"coins": coins} | more.pop(J, {})},
        **more,
    )


@pytest.mark.parametrize(
    ("plan", "cost"),
    [
        ("home:home:home:home", 0),
        ("inner:home:home:home", 0),
        ("inner:inner:home:home", 1),
        ("inner:inner:inner:home", 3),
        ("inner:inner:inner:inner", 6),
        ("outer:home:home:home", 2),
        ("outer:outer:inner:home", 7),
    ],
)
def test_a_plan_costs_by_its_tokens_and_each_outer_one_draws_a_rescript(plan, cost):
    game = play(planning_with(7), f"plan:{plan}", NOTHING)
    assert (realm(game).coins, len(realm(game).rescripts)) == (7 - cost, plan.count("outer"))
    assert (f"plan:{plan}" in planning_with(max(cost - 1, 0)).decision.ids) == (not cost)


@pytest.mark.parametrize("facts", [{"round": 6}, {"endings": ("sanctity",)}])
def test_the_outer_slots_are_shut_in_the_last_round(facts):
    assert not any("outer" in id for id in planning_with(20, **facts).decision.ids)


def test_a_token_on_the_cross_is_not_placed_again_and_adds_nothing_to_the_fee():
    game = planning_with(0, jerusalem={"tokens": {"march": "enhanced"}})
    assert {id.rpartition(":")[2] for id in game.decision.ids} == {"home"}
    assert realm(play(game, "plan:inner:home:home:home", NOTHING)).tokens == {"muster": "basic", "march": "enhanced"}


@pytest.mark.parametrize(("round", "tier"), [(3, 1), (4, 2)])
def test_rescripts_are_of_the_second_tier_from_the_fourth_round(round, tier):
    game = play(planning_with(2, round=round), "plan:outer:home:home:home", NOTHING)
    assert game.content.scenario.rescripts[realm(game).rescripts[0]].tier == tier


@pytest.mark.parametrize(
    ("own", "rival", "automa", "favoured"),
    [
        ("inner:inner:home:home", "inner:home:home:home", (), "build"),
        ("inner:inner:home:home", "home:home:home:home", (), None),
        ("inner:outer:home:home", "home:home:home:home", (), "muster"),
        ("inner:inner:home:home", "home:home:home:home", ("build",), "muster"),
    ],
)
def test_the_one_arm_in_use_with_the_fewest_tokens_is_favoured(own, rival, automa, favoured):
    assert play(planning_with(9, automa=automa), f"plan:{own}", f"plan:{rival}").state.favoured == favoured


def test_each_absent_state_puts_automa_tokens_on_two_different_arms():
    assert len(set(position(planning.BeginPlanning(), seats=(J, T, A)).state.automa)) == 2
    assert len(position(planning.BeginPlanning()).state.automa) == 4


def test_turns_go_round_in_initiative_and_only_the_first_needs_no_token():
    held = {"tokens": {"build": "basic", "preach": "basic", "march": "outer"}}
    game = position(
        turns.GoRound(True), seats=(T, J, A), jerusalem=held, antioch=held, tripoli={"rescripts": ("alms",)}
    )
    turns_taken = []
    while game.decision.kind != "plan":
        turns_taken += [game.decision.seat] * (game.decision.kind in ("build", "preach") or game.decision.seat == T)
        play(game, "done" if "done" in game.decision.ids else game.decision.ids[0])
    assert turns_taken == [T, J, A, J, A]


def test_homs_enhances_one_basic_order_a_round():
    tokens = {"build": "basic", "preach": "basic"}
    game = position(turns.Turn(J), cities={"homs": (J, 2, 1)}, jerusalem={"tokens": tokens})
    play(game, "homs", "enhance:preach")
    assert "homs" not in game.decision.ids
    assert play(game, "order:preach").state.order.points == 5


def test_a_spy_fires_for_its_target_alone_and_replaces_another_when_the_slots_are_full():
    slots = (Slot("clerk", T), Slot("herald", T), Slot("confessor", T))
    game = position(turns.Turn(J), seats=(J, T, A), jerusalem={"spies": ("deserter",), "slots": slots})
    play(game, "spy:deserter", "on:antioch:1")
    assert [(slot.spy, slot.target) for slot in realm(game).slots] == [("clerk", T), ("confessor", T), ("deserter", A)]
    for target, units in ((J, 5), (A, 4)):
        game = ordering("muster", seats=(J, T, A), tripoli={"slots": (Slot("deserter", target),)})
        assert city(play(game, "done"), T)[2] == units


def test_income_brings_tax_goods_and_influence_and_then_the_round_is_cleared_away():
    held = {
        "bishops": [("acre", 2), (J, 1)],
        "buildings": ("smithy",),
        "spent": ("advance",),
        "tokens": {"march": "outer"},
    }
    cities = {"damascus": (J, 2, 1, "", ("stone",)), "homs": (J, 3, 1)}
    steps = sequence.Income(), sequence.IncomeEffects(J), planning.Plan(J), sequence.EndRound()
    game = position(*steps, cities=cities, jerusalem=held, event="locusts")
    assert store(game) == {
        "influence": 1,
        "coins": 3 + 6 - 2,
        "iron": 1,
        "horses": 2,
        "stone": 1,
        "wine": 1,
        "spice": 2,
    }
    before = game.state.market
    play(game, NOTHING)
    assert (realm(game).spent, realm(game).tokens) == ((), {"march": "enhanced"})
    for row, cards in game.state.market.items():
        assert cards[:-1] == before[row][1:] and game.state.decks[row].under == before[row][:1]


def raided(cities, **more):
    """The token is iron and horses, in round 3."""
    return position(raids.Reinforce(), round=3, cities=cities, **more)


def test_a_raid_strikes_the_tokens_colours_and_homs_after_their_saracens_are_reinforced():
    game = raided({"acre": (J, 1, 9), "homs": (T, 1, 8), "baalbek": ("", 2, 1), "damascus": ("", 2, 1)})
    assert [(each.city, dict(each.power)["neighbours"]) for each in logged(game, RaidJudged)] == [
        ("homs", 3),
        ("acre", 1),
    ]
    assert [city(game, id)[2] for id in ("acre", "homs", "damascus", "baalbek", "aleppo")] == [8, 7, 2, 1, 4]


@pytest.mark.parametrize(("units", "after", "at_home"), [(4, (J, 2, 3), 4), (3, ("", 1, 2), 7)])
def test_a_city_holds_on_a_tie_and_falls_when_it_is_one_short(units, after, at_home):
    game = raided({"acre": (J, 2, units, "pons-of-saint-gilles")})
    assert (city(game, "acre"), city(game, J)[2]) == (after, at_home)
    assert game.state.decks["governors"].under == ("pons-of-saint-gilles",) * (not after[0])


def test_a_city_with_no_saracen_neighbour_is_not_raided():
    cities = {"acre": (J, 1, 0), "damascus": (T, 1, 8), "baalbek": (J, 1, 0)}
    assert [each.city for each in logged(raided(cities), RaidJudged)] == ["damascus"]


def test_an_only_city_makes_a_last_stand_and_ignores_unrest():
    (raid,) = logged(raided({E: (E, 1, 4, "", (), 3, J)}, seats=(J, E)), RaidJudged)
    assert (total(raid.power), total(raid.defence), raid.held) == (7, 7, True)


def test_unrest_tips_a_raid_earns_its_achievement_and_is_then_removed():
    game = raided({"acre": (T, 1, 5, "", (), 2, J), "apamea": (T, 1, 1, "", (), 2, J)})
    assert city(game, "acre")[0] == "" and realm(game).achievements == ("et-tu",)
    assert not any(each.unrest for each in game.state.cities.values())


def test_the_first_round_has_reinforcements_and_no_raid():
    game = new_round("pilgrim-season", round=0, token_round=1, cities={"acre": (J, 1, 0)})
    assert (logged(game, RaidJudged), city(game, "aleppo")[2], game.state.token_round) == ([], 4, 2)


def test_the_coming_raid_on_the_screen_is_the_raid_that_comes():
    facts = {
        "cities": {"acre": (J, 2, 3), "damascus": ("", 2, 1), "homs": (T, 1, 2)},
        J: {"buildings": ("watchtower",)},
    }
    shown = position(event="earthquake", **facts).view(None).position.raids
    came = logged(new_round("pilgrim-season", **facts), RaidJudged)
    assert {each.city: (each.power[:3], each.defence) for each in came} == {
        id: (each.power, each.defence) for id, each in shown.items()
    }
    assert len(came) == 2


def test_an_ending_gains_each_state_its_influence_once_and_stays_met():
    cities = dict.fromkeys(("acre", "damascus", "tadmur"), (J, 1, 1))
    bishops = [(id, 2) for id in (T, "baalbek", "tortosa", "apamea", A)]
    game = position(endings.CheckEndings(), endings.CheckEndings(), cities=cities, tripoli={"bishops": bishops})
    assert (game.state.endings, store(game), store(game, T)) == (
        ("supremacy", "sanctity"),
        {"influence": 4},
        {"influence": 4},
    )


def test_the_round_is_played_out_after_an_ending_and_a_state_with_no_city_may_win():
    game = new_round("locusts", cities={E: (E, 1, 0)}, seats=(J, E), edessa={"influence": 40})
    assert (game.state.endings, game.decision.kind) == (("defeated",), "plan")
    until(game)
    assert game.result.winners == (E,) and "round 3, by Crusaders Defeated" in game.result.reason
    assert dict(game.state.scores[E].parts)["cities"] == -5 and "no-shelter" in realm(game, E).achievements


@pytest.mark.parametrize(("seats", "holy"), [((J, T), 1), ((J, T, A), 2)])
def test_the_final_score_adds_cities_holy_lands_cards_and_the_better_condition(seats, holy):
    held = {
        "influence": 7,
        "bishops": [(J, 2)],
        "buildings": ("aqueduct", "smithy"),
        "tactics": ("sappers",),
        "bull": "the-cities",
    }
    cities = {"acre": (J, 2, 1), "homs": (J, 3, 1)}
    game = position(
        scoring.FinalScoring(),
        seats=seats,
        cities=cities,
        jerusalem=held,
        numbers={"end_per_holy_land": (1, 2, 3)},
        endings=("time",),
    )
    expected = {"influence": 7, "cities": 1 + 3 + 5, "holy lands": holy, "cards": 3 + 3 + 1 + 2, "bull": 7}
    assert dict(game.state.scores[J].parts) == expected


def test_a_bull_scores_at_most_twelve():
    game = position(scoring.FinalScoring(), jerusalem={"bull": "the-mission", "tally": {"wins": 5}}, endings=("time",))
    assert game.state.scores[J].conditions == (0, 12) and "deus-vult" in realm(game).achievements


@pytest.mark.parametrize(("coins", "ranks"), [(2, [1, 2, 3]), (1, [1, 1, 3])])
def test_a_tie_goes_to_coins_and_goods_and_is_then_shared(coins, ranks):
    facts = {J: {"coins": coins}, T: {"spice": 1}, A: {"influence": -1, "coins": 9}}
    game = position(scoring.FinalScoring(), seats=(J, T, A), endings=("time",), **facts)
    assert list(game.result.ranks.values()) == ranks


def test_the_closing_story_comes_only_after_the_scoring():
    game = until(khgame.new_game(BASE, seed=2, options={"states": (J, T)}))
    story = " ".join(game.content.scenario.closing.split())
    assert told(game).count(story) == 1 and told(game)[-1] == story


def test_a_state_with_no_coins_can_still_pay_with_a_rescript():
    game = ordering("muster", market={"tactics_low": ["scorched-earth"]}, jerusalem={"rescripts": ("legate",)})
    assert offered(game, "buy") == ["scorched-earth"]
    assert "scorched-earth" in realm(pay(game, "buy:scorched-earth")).tactics and realm(game).rescripts == ()


@pytest.mark.parametrize(("cities", "earned"), [(3, True), (1, False)])
def test_a_great_tax_is_an_achievement(cities, earned):
    held = dict.fromkeys((J, "acre", "damascus")[:cities], (J, 3, 1))
    assert ("wealth" in realm(position(sequence.Income(), cities=held)).achievements) == earned


@pytest.mark.parametrize(("coins", "earned"), [(0, True), (1, False)])
def test_one_token_for_want_of_a_coin_is_an_achievement(coins, earned):
    game = position(planning.Plan(J), planning.Plan(T), planning.ShowPlans(), jerusalem={"coins": coins})
    for _ in range(2):
        game.choose("plan:inner:home:home:home")
    assert ("chains" in realm(game).achievements) == earned


@pytest.mark.parametrize(("spaces", "earned"), [(11, True), (5, False)])
def test_a_lap_of_the_track_in_one_round_is_an_achievement(spaces, earned):
    game = position()
    game.edit(lambda state: gains.take_steps(state, J, spaces))
    assert ("procession" in realm(game).achievements) == earned


@pytest.mark.parametrize(("before", "earned"), [(3, True), (2, False)])
def test_four_orders_in_one_round_are_an_achievement(before, earned):
    game = ordering("build", jerusalem={"this_round": {"orders": before}})
    assert ("master" in realm(game).achievements) == earned

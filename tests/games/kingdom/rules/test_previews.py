"""A preview is a promise: it covers all that public facts allow, and the checker compares it with each roll."""

from collections import Counter
from random import Random

import pytest

import khgame
from khgame.engine.log import newest
from khgame.games.kingdom.entries import Fought
from khgame.games.kingdom.queries.routes import Routes
from khgame.games.kingdom.rules import battle_preview, forage, resistance
from khgame.lab.conformance import Depth, check_game
from khgame.lab.previews import Previews
from tests.games.kingdom.build import (
    army,
    asked,
    end_year,
    having,
    logged,
    marching,
    play,
    position,
    siege,
)

FOOT, HORSE = "2-4/1-4", "2-6/1-6"
ONLY_PREVIEWS = Depth(secrets=0, saves=0, choices=0)
KINDS = {"battle", "assault", "surrender", "interception", "avoiding", "blockade", "diplomacy", "foraging", "fortunes"}


def caption(game, id):
    return game.decision.options[game.decision.ids.index(id)].caption


def faults(game, *choices):
    """What the checker makes of these choices, and how many rolls of each kind it compared."""
    previews, found = Previews(), []
    for choice in choices:
        before = game.clone()
        game.choose(choice)
        found += previews.broken(before, before.decision.seat, choice, game)
    return found, previews.compared


def relieving_jerusalem(**settings):
    within = army("guy", 4, at="jerusalem", inside=True, type=FOOT)
    besiegers = army("saladin", 7, at="jerusalem", type=FOOT), siege("jerusalem")
    return marching(army("richard", 4, at="jaffa"), within, *besiegers, **settings)


def test_both_sides_are_told_of_a_garrison_that_can_join_a_relief():
    game = relieving_jerusalem()
    routes = Routes(game)
    for lines in (caption(game, "march:jerusalem").details, routes.outlook(routes.to["jerusalem"][0])):
        assert any("12 v 14" in line and "if the garrison joins, 20 v 14" in line for line in lines)
    told = caption(play(game, "march:jerusalem"), "stand").details[0]
    assert "14 v 12" in told and "if the garrison joins, 14 v 20" in told
    joined = caption(play(game, "stand"), "join").odds[0].chances["win"]
    assert told.endswith(f"you win {1 - joined:.0%}")
    assert [stance.strength for stance in logged(play(game, "join"), Fought)[0].stances] == [20, 14]


def test_the_checker_catches_a_preview_that_leaves_the_garrison_out(monkeypatch):
    choices = "march:jerusalem", "stand", "join", "pass"
    assert faults(relieving_jerusalem(), *choices) == ([], {"battle": 1})
    monkeypatch.setattr(battle_preview, "with_garrison", lambda state, possible: None)
    found, _ = faults(relieving_jerusalem(), *choices)
    assert len(found) == 2, "the reliever's preview and the besieger's are each held to the roll"


@pytest.mark.parametrize(("module", "name"), [(resistance, "die_roll"), (forage, "roll_at")])
def test_a_planted_fault_fails_a_whole_game(module, name, monkeypatch):
    true = getattr(module, name)

    def false(*args, **figures):
        roll = true(*args, **figures)
        return type(roll)(roll.kind, roll.subject, {key: value + 1 for key, value in roll.figures.items()})

    monkeypatch.setattr(module, name, false)
    assert "a preview is a promise" in check_game(khgame.new_game("J", 1), 1, ONLY_PREVIEWS).failure


def test_a_card_that_the_enemy_may_add_is_named_only_if_he_holds_one():
    assert "He may add a battle card" in caption(relieving_jerusalem(enemy_hand=()), "march:jerusalem").details
    assert "He may add a battle card" not in caption(relieving_jerusalem(), "march:jerusalem").details


@pytest.mark.parametrize("die", range(1, 7))
def test_the_odds_of_a_battle_cover_the_foraging_before_it(die):
    game = marching(army("saladin", 12, at="tyre", type=FOOT), army("guy", 5, at="banyas", type=FOOT), dice=[die])
    assert "-24 v 10" in caption(game, "march:banyas").details[0]
    previews, before = Previews(), game.clone()
    game.choose("march:banyas")
    found = list(previews.broken(before, "muslim", "march:banyas", game))
    while not logged(game, Fought):
        before, choice = game.clone(), game.decision.suggestion or "stand"
        game.choose(choice)
        found += previews.broken(before, before.decision.seat, choice, game)
    assert (found, previews.compared) == ([], {"battle": 1, "foraging": 1})


def test_a_force_that_could_shadow_is_in_the_foraging_preview():
    game = marching(army("richard", 6, at="tiberias"), army("saladin", 5, at="banyas", type=HORSE))
    assert any(line.startswith("If shadowed, foraging 7") for line in caption(game, "march:banyas").details)
    assert faults(game, "march:banyas", "shadow:damascus", "stop") == ([], {"avoiding": 1, "foraging": 1})


def test_the_crossing_of_asia_minor_is_in_the_route_preview():
    routes = Routes(marching(army("conrad louis", 10, at="constantinople"), scenario="B"))
    assert routes.outlook(routes.to["herakleia"][0])[0].startswith("! The crossing: 2 attrition rolls")


def test_a_route_names_a_lone_leader_who_could_fall_back_to_the_army_at_its_end():
    routes = Routes(
        marching(army("richard", 6, at="tiberias"), army("saladin", at="banyas"), army("ayyubids", 6, at="damascus"))
    )
    route = routes.along(("tiberias", "banyas", "damascus"))
    assert routes.outlook(route)[0] == "! Saladin may fall back from Banyas to an army ahead"
    assert all("avoided" in odds.unless for odds in routes.odds(route))


def test_a_route_covers_a_lone_leader_on_the_way_who_fails_to_avoid_after_an_interception():
    others = army("saladin", at="banyas"), army("al-adil", 4, at="damascus")
    game = marching(army("richard", 4, at="tiberias"), *others)
    routes = Routes(game)
    foretold = [roll for odds in routes.odds(routes.along(("tiberias", "banyas", "baalbek"))) for roll in odds.rolls]
    play(game, "march:banyas", "intercept:al-adil", "go", "avoid:damascus", dice=[1, 6])
    (battle,) = logged(game, Fought)
    assert "failed to avoid" in dict(battle.stances[1].modifiers)
    assert battle.rolls(game.content)[0] in foretold


def test_an_embassy_tells_both_of_its_chances():
    game = play(position(having(advantage="christian")), "card:christian-0")
    shown = caption(game, "envoy:armenia")
    assert (shown.label[-3:], shown.details[-1][:3]) == ("50%", "67%")


def test_a_call_for_surrender_tells_what_a_refusal_costs():
    game = marching(army("saladin", 8, at="jerusalem"))
    assert any("A refusal gives -1" in line for line in caption(game, "summon").details)


def test_avoiding_battle_warns_of_the_surrender_that_could_follow():
    game = play(marching(army("saladin", 8, at="nablus"), army("richard", 2, at="jerusalem")), "march:jerusalem")
    shown = caption(game, "avoid:jaffa")
    call = caption(play(game, "avoid:jaffa", dice=[1]), "summon").label.rpartition(" ")[2]
    assert shown.warning == f"No unit stays in Jerusalem: {call} that it surrenders to his call at once."
    assert (call, shown.unsafe) == ("67%", True)


@pytest.mark.parametrize(
    ("choices", "option"),
    [(["activate:guy"], "go"), (["sail:acre"], "go"), (["vassals"], "move:jerusalem/2-4/1-4@acre")],
)
def test_any_move_that_empties_a_stronghold_names_the_army_that_could_take_it(choices, option):
    game = play(position(army("guy", 1, at="acre"), army("saladin", 8, at="banyas")), *choices)
    stays = option.startswith("move")  # A vassal move leaves Guy behind, who adds to the resistance.
    figures = (
        "5. It may yield at once to Saladin: up to 33%" if stays else "4. It may yield at once to Saladin: up to 50%"
    )
    assert caption(game, option).details[-1] == f"No unit stays in Acre: resistance {figures}"
    kept = play(position(army("guy", 6, at="acre"), army("saladin", 8, at="banyas")), *choices)
    assert not any(line.startswith("No unit") for line in caption(kept, option).details)


def test_a_retreat_that_empties_a_stronghold_says_so():
    game = marching(army("saladin", 8, at="nablus"), army("guy", 5, at="jerusalem"))
    play(game, "march:jerusalem", "stand", dice=[1, 4, 1])
    assert asked(game) == "retreat"
    assert caption(game, "retreat:jaffa").details[-1].startswith("No unit stays in Jerusalem")


def test_a_call_or_an_assault_that_cannot_succeed_is_unsafe():
    within = army("richard", 6, at="acre", inside=True)
    call = caption(marching(army("al-adil", 4, at="acre"), within), "summon")
    assault = caption(
        play(position(army("al-adil", 4, at="acre"), within, siege("acre", 1)), "press:acre", "skip"), "assault"
    )
    assert [(each.label[-4:], each.unsafe) for each in (call, assault)] == [(": 0%", True)] * 2
    assert not caption(marching(army("saladin", 8, at="acre")), "summon").unsafe


def test_a_hopeless_battle_and_a_hopeless_plot_are_unsafe():
    game = marching(army("reynald", 1, at="tiberias"), army("saladin", 12, at="banyas"))
    assert (caption(game, "march:banyas").unsafe, caption(game, "march:acre").unsafe) == (True, False)
    for factor, unsafe in ((12, True), (11, False)):
        game = position(army("toulouse", 8, at="antioch"), siege("antioch", factor), scenario="A", hand=["A3"])
        assert caption(play(game, "card:A3"), "event").unsafe == unsafe


def test_an_event_that_rolls_shows_its_chance_and_is_held_to_it():
    game = position(army("toulouse", 8, at="antioch"), siege("antioch", 9), scenario="A", hand=["A3"])
    assert caption(play(game, "card:A3"), "event").label == "Play the event: 50%"
    assert faults(game, "event") == ([], {"event": 1})
    game = play(position(hand=["39"]), "card:39")
    assert "Court Lesser Armenia: 67%" in caption(game, "event").details, "with the card's own -1"
    assert faults(game, "event", "target:armenia") == ([], {"diplomacy": 1})


def test_the_walls_come_straight_after_the_battle():
    game = marching(army("saladin", 8, at="nablus"), army("guy", 2, at="jerusalem"))
    battle, walls, *_ = caption(game, "march:jerusalem").details
    assert battle.startswith("Battle at") and "a call for surrender has" in walls


def test_a_stronghold_that_could_not_yield_says_so_and_winter_names_those_who_stay():
    game = play(position(army("guy", 1, at="acre"), army("al-adil", 2, at="banyas")), "activate:guy")
    assert caption(game, "go").details[-1].endswith("No army within a march could make it yield at once")
    game = end_year(position(army("richard", 10, at="acre")))
    assert caption(game, "go").details == ("Staying in any case: 10 units (strength 30)",)


def test_the_suggested_interceptors_are_a_force_that_can_succeed():
    mixed = ["jerusalem/2-4/1-4", "jerusalem/2-6/1-6"] * 2
    game = marching(army("saladin", 2, at="damascus", type=HORSE), army("guy", mixed, at="tiberias"))
    play(game, "march:banyas", "intercept:guy")
    assert (game.decision.suggestion, caption(game, "go").label[-3:]) == ("go", "17%")
    game.choose("take:jerusalem/2-4/1-4")
    assert (game.decision.suggestion, caption(game, "go").unsafe) == (None, True)


EAGER = (
    "summon",
    "besiege",
    "assault",
    "press",
    "intercept",
    "avoid",
    "shadow",
    "envoy",
    "activate",
    "march",
    "go",
    "event",
)


def eager(dice, decision):
    """A random choice that leans toward those with a roll in them."""
    wanted = [id for id in decision.ids if id.partition(":")[0] in EAGER]
    return dice.choice(wanted if wanted and dice.random() < 0.85 else decision.ids)


def checked_play(scenario, seed, decisions):
    game, dice, previews = khgame.new_game(scenario, seed), Random(seed), Previews()
    for _ in range(decisions):
        if (decision := game.decision) is None:
            break
        if (suggestion := decision.suggestion) is not None:
            assert not caption(game, suggestion).unsafe, decision
        before, choice = game.clone(), eager(dice, decision)
        game.choose(choice)
        assert not list(previews.broken(before, decision.seat, choice, game))
    return previews.compared


def test_each_kind_of_roll_is_compared_in_seeded_games_and_no_suggestion_is_unsafe():
    compared = sum((checked_play(scenario, 1, 600) for scenario in "ABCDE"), Counter())
    assert set(compared) >= KINDS, compared


@pytest.mark.slow
@pytest.mark.parametrize("scenario", "ABCDEFGHJ")
def test_previews_hold_through_whole_games(scenario):
    assert sum((checked_play(scenario, seed, 20000) for seed in range(4)), Counter())["battle"] > 0


def march_route(game, routes, route, dice):
    """March it, with the enemy reacting at random, and stop or summon at its end. Returns the kinds compared."""
    shown, compared = routes.odds(route), Counter()
    trial, seat, ahead = game.clone(), game.decision.seat, list(route.spaces[1:])
    while decision := trial.decision:
        if decision.kind == "march" and decision.seat == seat:
            wanted = ["march:" + ahead.pop(0)] if ahead else ["summon", "stop"]
            if (choice := next((id for id in wanted if id in decision.ids), None)) is None:
                break
        elif decision.kind in ("card", "use", "target", "form-column") or trial.state.active != seat:
            break
        else:
            choice = eager(dice, decision)
        trial.choose(choice)
    added = set()
    for entry in newest(trial.state.log, trial.state.logged - game.state.logged):
        for roll in entry.rolls(game.content):
            odds = [each for each in shown if any((r.kind, r.subject) == (roll.kind, roll.subject) for r in each.rolls)]
            # A march that is cut short forages for less than its route, which the route's preview does not tell.
            short = roll.kind == "foraging" and not roll.subject.endswith(route.spaces[-1])
            if (
                roll.kind in ("battle", "interception", "foraging")
                and not short
                and not added & {"taking sides", "battle", "avoided", "escaped"}
            ):
                assert odds, f"{roll} was not foretold along {route.spaces}"
            if odds and added.isdisjoint(odds[0].unless) and "battle" not in added:
                assert roll in odds[0].rolls, route.spaces
                compared[roll.kind] += 1
        if entry.ends_previews():
            break
        added.add(entry.addition(game.content))
    return compared


def checked_routes(scenario, seed, decisions):
    game, dice, compared = khgame.new_game(scenario, seed), Random(seed), Counter()
    for _ in range(decisions):
        if (decision := game.decision) is None:
            break
        if decision.kind == "march" and not game.state.march.spent:
            routes = Routes(game.resample(decision.seat, seed))
            every = [route for each in routes.to.values() for route in each]
            risky = [route for route in every if route.alerts]
            for route in dice.sample(risky, min(len(risky), 4)) + dice.sample(every, min(len(every), 2)):
                compared += march_route(game, routes, route, dice)
        game.choose(eager(dice, decision))
    return compared


def test_route_previews_hold_on_real_marches():
    compared = sum((checked_routes(scenario, 1, 250) for scenario in "ACD"), Counter())
    assert set(compared) >= {"battle", "interception", "foraging", "surrender"}, compared


@pytest.mark.slow
@pytest.mark.parametrize("scenario", "ABCDEFGHJ")
def test_route_previews_hold_through_whole_games(scenario):
    assert sum((checked_routes(scenario, seed, 20000) for seed in range(2)), Counter())["battle"] > 0

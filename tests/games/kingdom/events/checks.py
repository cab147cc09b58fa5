"""For each kind of effect: play the real card, see the effect at the card's own amount, and read it in the text."""

from khgame.engine.log import total
from khgame.games.kingdom.entries import Attrited, Lost, Moved, Noted
from khgame.games.kingdom.pieces import Force, face, make_unit, together
from tests.games.kingdom.build import (
    aligned,
    asked,
    attrition,
    end_year,
    follow_suggestions,
    having,
    inside,
    logged,
    offers,
    options,
    outside,
    play,
    pooled,
    rolls,
    steps,
    uses,
    vp,
    where,
)
from tests.games.kingdom.events import lasting_checks
from tests.games.kingdom.events.trial import MARCH, ROAD, WALLS, go_on, may_activate


def done(trial, *more, dice=()):
    return go_on(trial.play(*more, dice=dice), "card")


def moves(game, how):
    return [entry for entry in logged(game, Moved) if entry.how == how]


def draw(trial, effect):
    before, game = trial.ready().state.hands[trial.side], done(trial)
    assert len(game.state.hands[trial.side]) == len(before) - 1 + effect.cards
    trial.says(f"Draw {effect.cards} card")


def discard(trial, effect):
    before, game = trial.ready().state.hands[trial.enemy], done(trial)
    (lost,) = set(before) - set(game.state.hands[trial.enemy])
    assert lost in game.state.discards
    trial.says("enemy discards a card")


def spy(trial, effect):
    game = done(trial)
    assert game.view(trial.side).position.seen == game.state.hands[trial.enemy] != ()
    trial.says("Look at the enemy's hand")


def advantage(trial, effect):
    assert done(trial, having(advantage=trial.enemy)).state.advantage == trial.side
    trial.says("Take the Diplomatic Advantage")


def award(trial, effect):
    assert vp(done(trial), trial.side) == vp(trial.ready(), trial.side) + effect.vp
    trial.says(f"Gain {effect.vp} VP")


def embassy(trial, effect):
    game = done(trial)
    (power,) = (entry.power for entry in logged(game, Noted) if entry.what == "embassy")
    assert (len(rolls(game, "Diplomacy")), game.state.alignment[power]) == (1, trial.side)
    trial.says("Court a power")


def treaty(trial, effect):
    assert done(trial).state.alignment[effect.powers[0]] == trial.side
    attacked = having(barred=frozenset(f"{trial.side}:{power}" for power in effect.powers))
    assert not offers(trial.ready(attacked), "event")
    trial.says(trial.content.powers[effect.powers[0]].adjective, "joins you, if neutral")


def turncoat(trial, effect):
    moves_to = {"neutral": trial.side, trial.enemy: trial.side if effect.joins else "neutral"}
    starts = [start for start in moves_to if offers(trial.ready(aligned(effect.power, start)), trial.choice())]
    assert starts
    for start in starts:
        assert done(trial, aligned(effect.power, start)).state.alignment[effect.power] == moves_to[start]
    trial.says("joins you" if effect.joins else "one step toward your side")


def activate(trial, effect):
    leaders, powers = trial.content.leaders, trial.content.powers
    own = [id for id in trial.placed & set(leaders) if powers[leaders[id].power].alignment == trial.side]
    able = {id for id in own if may_activate(trial.content, effect, id)}
    game = go_on(trial.play(), "target form-column")
    assert (options(game, "target") or {trial.commanders[trial.side]}) == able
    marchers = [entry.force.leaders[0] for entry in moves(go_on(game, "card"), "activated")]
    assert len(set(marchers) & able) == len(marchers) == min(effect.count, len(able))
    game = play(lasting_checks.on_the_march(trial), "march:" + ROAD)
    army = outside(go_on(game, "card"), trial.side, ROAD)
    follow_suggestions(end_year(game), until="replace muster first offer-card")
    stays = effect.winter or not trial.content.powers[face(army.units[0]).power].demobilizes
    assert outside(game, trial.side, ROAD) == (army if stays else Force())
    trial.says(
        "Activate", "stay in the field" * effect.winter, *(trial.content.leaders[id].name for id in effect.leaders)
    )
    trial.says(f"up to {effect.count}" * (effect.count > 1 and not effect.leaders), (effect.faith or ""))
    trial.says(f"strategy {effect.strategy} or less" * (effect.strategy < 3))


def sail(trial, effect):
    game = play(go_on(trial.play(), "embark"), "go")
    assert offers(game, "land:alexandria") != effect.friendly
    play(game, "land:acre", "stop")
    assert (where(game, trial.admiral), len(outside(game, trial.side, "acre").units)) == ("acre", effect.units or 20)
    trial.says("to a friendly port" * effect.friendly, *map(trial.content.place, effect.not_from))
    trial.says("Sail", f"up to {effect.units} unit" if effect.units else "any number of units")


def vassal_move(trial, effect):
    game = go_on(trial.play(), "vassal")
    while asked(game) == "vassal":
        play(game, game.decision.ids[0], "to:sebastopolis")
    assert len(outside(game, trial.side, "sebastopolis").units) == effect.units
    trial.says(f"vassal move with up to {effect.units} unit")


def halt(trial, effect):
    game = trial.play()
    assert (asked(game), where(game, trial.commanders[trial.enemy])) == ("card", MARCH)
    assert options(play(trial.ready(), "pass"), "march")
    trial.says("may not leave its space")


def stay_behind(trial, effect):
    commander, junior = trial.ready().state.march.force.leaders
    game = go_on(play(go_on(trial.play(), "march"), "march:" + ROAD), "card")
    assert (where(game, commander), where(game, junior)) == (ROAD, MARCH)
    assert len(outside(game, trial.enemy, MARCH).units) == effect.units
    trial.says(f"second leader stays behind with its {effect.units} weakest unit")


def _spares_other_forces(trial, effect):
    """A force that is too small, or in the wrong place, gives the effect nothing to fall on."""
    units, camp = trial.camp_units, trial.camp
    elsewhere = {"port": "tadmor", "siege": "tadmor", "field": "cairo" if trial.enemy == "muslim" else "constantinople"}
    for trial.camp_units, trial.camp in ((units[: effect.at_least - 1], camp), (units, elsewhere.get(effect.where))):
        if trial.camp and not (effect.where == "siege" and not trial.camp_units):
            assert effect.if_able or not trial.is_playable()
    trial.says(f"at least {effect.at_least}" * (effect.at_least > 1), effect.faith or "")
    trial.says({"anywhere": "", "field": "away from", "port": "in a port", "siege": "laying a siege"}[effect.where])


def lose_steps(trial, effect):
    game = trial.play()
    if asked(game) == "target":
        play(game, "target:" + trial.camp)
    assert steps(outside(game, trial.enemy, trial.camp)) == 2 * len(trial.camp_units) - effect.steps
    assert logged(game, Lost)[-1].line(game.content).text.endswith(f"({trial.name})")
    trial.says(f"loses {effect.steps} step")
    _spares_other_forces(trial, effect)


def hardship(trial, effect):
    game = done(trial, dice=[6])
    assert attrition(game, "event") == [len(trial.camp_units) + effect.plus]
    assert steps(outside(game, trial.enemy, trial.camp)) == 2 * len(trial.camp_units) - 4
    assert logged(game, Attrited)[-1].line(game.content).text.startswith(trial.name)
    trial.says("rolls attrition", f"{effect.plus:+}" * bool(effect.plus))
    _spares_other_forces(trial, effect)


def send_home(trial, effect):
    game, units = done(trial), trial.camp_units[::-1] if effect.best else trial.camp_units
    power = face(units[0]).power
    assert outside(game, trial.enemy, trial.camp).units == together(units[effect.units :])
    assert pooled(game, power).units == (() if effect.for_good else together(units[: effect.units]))
    assert not game.state.eliminated
    trial.says(f"{effect.units} {'best' if effect.best else 'weakest'}")
    trial.says("out of the game" if effect.for_good else "to the force pool")
    _spares_other_forces(trial, effect)


def replacements(trial, effect):
    game = go_on(trial.play(), "replace")
    while asked(game) == "replace":
        play(game, "rebuild:" + options(game, "rebuild").pop())
    assert len(pooled(game, trial.recruiter).units) == effect.points
    trial.says(f"Spend {effect.points} replacement point", effect.faith or "")


def levy(trial, effect):
    game = go_on(trial.play(), "muster")
    while asked(game) in ("muster", "muster-at"):
        play(game, game.decision.suggestion)
    assert sum(len(entry.force.units) for entry in moves(game, "mustered")) == effect.units
    trial.says(f"up to {effect.units} unit", "from its force pool")


def reinforce(trial, effect):
    game, spaces = trial.play(), trial.content.board.spaces
    offered = options(game, "target")
    heirs = [each.successor for each in trial.effects if each.tag == "depart" and each.successor]
    (arrival,) = moves(go_on(game, "card"), "arrived")[len(heirs) :]
    for space in offered | {arrival.space}:
        assert game.state.holder[space] in (trial.side, "both")
        assert spaces[space].port or not effect.port
        assert spaces[space].province in effect.provinces or not effect.provinces
    units = together(make_unit(effect.power, draft.type) for draft in effect.units for _ in range(draft.count))
    leaders = (*effect.leaders, *(id for id in heirs if where(game, id) == arrival.space))
    if leaders != effect.leaders:
        units = together([*units, *(make_unit(effect.power, "2-4/1-4"),) * 2])
    assert outside(game, trial.side, arrival.space) == Force(leaders, units)
    trial.says("port" * effect.port, *(f"{draft.count} x" for draft in effect.units))
    trial.says(*(f"{trial.content.leaders[id].name} {trial.content.leaders[id].ratings}" for id in effect.leaders))


def illness(trial, effect):
    game = done(trial)
    assert trial.victim not in uses(game, verb="activate")
    assert trial.victim in uses(play(trial.ready(), "pass"), verb="activate")
    assert [(bonus.leader, bonus.until) for bonus in game.state.bonuses] == [(trial.victim, effect.until)]
    trial.says("may not march", lasting_checks.LASTS[effect.until])


def assassinate(trial, effect):
    assert where(done(trial, dice=[effect.at_most]), trial.victim) == "dead"
    assert where(done(trial, dice=[effect.at_most + 1]), trial.victim) != "dead"
    trial.says(f"dies on a roll of {effect.at_most}")


def depart(trial, effect):
    game, leader = done(trial), trial.content.leaders[effect.leader]
    stacks = game.state.forces[game.state.alignment[leader.power]].values()
    own = make_unit(leader.power, "2-4/1-4")
    (left,) = (force for force in stacks if own in force.units)
    assert left.leaders == (effect.successor,) * bool(effect.successor)
    drafts = [draft for each in trial.effects if each.tag == "reinforce" for draft in each.units]
    fresh = [make_unit(leader.power, draft.type) for draft in drafts for _ in range(draft.count)]
    units = [unit for force in stacks for unit in force.units if face(unit).power == leader.power]
    assert together(units) == together([own, own, *fresh]) and left.units.count(own) == 2
    assert (where(game, effect.leader), game.state.roster[leader.power]) == ("dead", 2 + len(fresh))
    followers = "the best" if effect.units == 1 else f"{effect.units} best"
    trial.says(f"{leader.name} {'dies' if effect.dies else 'leaves the game'}", followers * bool(effect.units))
    if effect.successor:
        trial.says(f"{trial.content.leaders[effect.successor].ratings} takes his place")


def free_prisoner(trial, effect):
    game = done(trial)
    assert game.state.holder[where(game, trial.captive)] == trial.side
    trial.says("prisoner goes free")


def roll(trial, effect):
    least = 1
    for outcome in effect.outcomes:
        for die in range(least, outcome.up_to + 1):
            trial.first_dice = (die,)
            game = done(trial)
            assert rolls(game, trial.name)[0].outcome == outcome.name
            assert outcome.effects or game.state.forces == trial.ready().state.forces
            for each in outcome.effects:
                CHECKS[each.tag](trial, each)
        trial.says(f"{outcome.up_to}, {outcome.name}")
        least = outcome.up_to + 1


def garrison(trial, effect):
    changed = done(trial).state.low ^ trial.ready().state.low
    assert len(changed & trial.castles) == len(changed) == min(effect.count, len(trial.castles))
    trial.says(f"{'Reduce' if effect.lower else 'Fill the Low Garrison of'} {effect.count} unbesieged")


def open_gates(trial, effect):
    game = done(trial)
    assert game.state.holder[trial.gates] == trial.side
    assert [entry.side for entry in moves(game, "displaced")] == [trial.enemy]
    trial.says("Take", *map(trial.content.place, effect.spaces))


def _works(trial):
    return go_on(trial.play(), "fortunes card").state.sieges[WALLS]


def _moves_resistance(trial, effect, by):
    trial.works["resistance"] = 9
    assert _works(trial).resistance - _works(trial.without(effect)).resistance == by


def resistance(trial, effect):
    _moves_resistance(trial, effect, effect.by)
    trial.says(f"resistance {'rises' if effect.by > 0 else 'falls'} by {abs(effect.by)}")


def tower(trial, effect):
    _moves_resistance(trial, effect, effect.by if effect.burn else -effect.by)
    assert _works(trial).tower != effect.burn
    trial.says("burns" if effect.burn else "is raised", f"{'rises' if effect.burn else 'falls'} by {effect.by}")


def blockade(trial, effect):
    assert _works(trial).blockade != effect.lift == _works(trial.without(effect)).blockade
    trial.says("is broken" if effect.lift else "blockaded, even if it is a port")


def press_siege(trial, effect):
    _moves_resistance(trial, effect, -effect.weaken)
    trial.works["blockade"] = not any(each.tag == "blockade" for each in trial.effects)
    game = play(go_on(trial.play(), "fortunes"), "skip")
    assert attrition(game, "starvation") == [len(inside(game, WALLS).units) + effect.ops]
    trial.says(f"Lower by {effect.weaken}" * bool(effect.weaken), f"as with {effect.ops} OP")


def treachery(trial, effect):
    trial.works["resistance"] = max(3 + effect.plus, 0)
    enough = trial.works["resistance"] - effect.plus + 1
    assert done(trial, dice=[enough]).state.holder[WALLS] == trial.side
    assert done(trial, dice=[enough - 1]).state.holder[WALLS] == trial.enemy
    trial.says(f"{effect.plus:+}" * bool(effect.plus), "over its resistance, it surrenders")


def epidemic(trial, effect):
    game = trial.play(dice=[effect.at_least, effect.at_least - 1] * 5 + [1, 6])
    assert steps(outside(game, trial.besieger, WALLS)) == 24 - 6
    trial.says("a die for each unit", f"{effect.at_least} or more")


def hunger(trial, effect):
    game = trial.play(dice=[6])
    starving = inside(game, WALLS) if effect.whom == "besieged" else outside(game, trial.besieger, WALLS)
    units, entry = 4 if effect.whom == "besieged" else 12, logged(game, Attrited)[0]
    assert total(entry.parts) == units + effect.plus
    assert steps(starving) == 2 * units - game.content.charts.attrition.result(entry.column, 6) < 2 * units
    trial.says("units inside" if effect.whom == "besieged" else "The besiegers", f"{effect.plus:+}" * bool(effect.plus))


CHECKS = {
    check.__name__.replace("_", "-"): check
    for check in (
        *(activate, advantage, assassinate, blockade, depart, discard, draw, embassy, epidemic, free_prisoner),
        *(garrison, halt, hardship, hunger, illness, levy, lose_steps, open_gates, press_siege, reinforce),
        *(replacements, resistance, roll, sail, send_home, spy, stay_behind, tower, treachery, treaty, turncoat),
        *(award, vassal_move, lasting_checks.forbid, lasting_checks.modify),
    )
}

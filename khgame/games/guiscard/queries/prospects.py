"""What the screen asks of a position: routes, reach, the steps still to come, and the drill's proposals."""

from collections.abc import Iterator

from khgame.engine.decision import Decision, Option
from khgame.engine.game import Game
from khgame.engine.steps import Caption
from khgame.games.guiscard.bot.estimates import Walls, estimates
from khgame.games.guiscard.rules import places, routes, summons
from khgame.games.guiscard.rules.fight import drill, melee, moving, questions
from khgame.games.guiscard.rules.landing import Ransom
from khgame.games.guiscard.rules.marching import March
from khgame.games.guiscard.rules.stores import Stores
from khgame.games.guiscard.state import GuiscardState
from khgame.hexes.grid import Hex


def later_options(game: Game) -> Iterator[tuple[str, Option]]:
    """What the seat could do in the steps that are still to come before the march, each after its kind."""
    state: GuiscardState = game.state
    assert game.decision
    for step in reversed(state.stack[:-1]):
        if isinstance(step, Ransom | Stores) and step.seat == game.decision.seat:
            then = state.clone()
            then.push(step)
            yield from (
                (step.tag, each) for each in Decision(then, step, step.options(then)).options if each.id != "done"
            )


def path(game: Game, hex: Hex) -> list[Hex]:
    step: March = game.state.stack[-1]
    ways = step.routes(game.state)
    return ways.path(hex)[1:] if hex in ways.costs else []


def is_meeting(game: Game, hex: Hex) -> bool:
    return hex in game.state.stack[-1].routes(game.state).contested


def _roughly(chance: float) -> str:
    return f"{min(max(round(chance, 1), 0.05), 0.95):.0%}"


def guess(game: Game, number: int, hex: Hex) -> str | None:
    """Roughly how a fight for a hex would go, by the bots' formula."""
    state: GuiscardState = game.state
    group, made, place = state.group(number), estimates(state.content), state.content.country.place_at.get(hex)
    foe = game.state.stack[-1].routes(state).contested.get(hex)
    if foe and group.prestige and not places.at_own_walls(state, foe, hex):
        winning = made.winning(made.strength(group.men), made.strength(list(state.men_at(hex, foe))))
        return f"At a guess, an attack wins {_roughly(winning)}."
    if not place or state.places[place].owner == group.seat or summons.why_not_summon(state, group, place):
        return None
    about = state.content.scenario.places[place]
    strengths = made.strength(group.men, about.walled), made.strength(places.defenders(state, place), about.walled)
    walls = Walls(about.kind, summons.works_after(state, group, place)) if about.walled else None
    return f"At a guess, an assault wins {_roughly(made.winning(*strengths, walls))}."


def enemy_marches(game: Game, seat: str) -> dict[Hex, str]:
    """The largest foreign group with a commander that could reach each hex."""
    state: GuiscardState = game.state
    enemies = (
        each
        for each in state.groups
        if each.prestige and each.seat != seat and not places.allied(state, seat, each.seat)
    )
    return {
        hex: f"{group.name}, with {len(group.men)},"
        for group in sorted(enemies, key=lambda each: len(each.men))
        if not places.besieged(state, group.seat, group.hex)
        for hex in routes.Routes(state, group, routes.allowance(state, group), bold=True).costs
    }


def enemy_blows(game: Game, seat: str) -> set[Hex]:
    """The hexes of the field that an enemy could strike at in his next turn."""
    state: GuiscardState = game.state
    fight = state.fight
    if not fight or fight.ending or seat not in fight.seats:
        return set()
    side = 1 - fight.seats.index(seat)
    mover, beside = moving.Mover(state, side), state.ground.beside
    return {hex for index in fight.standing(side) for there in mover.reach(index) for hex in beside[there]}


def drill_places(game: Game) -> dict[int, Hex]:
    """Where the drill would set up or move each man who has yet to go."""
    state: GuiscardState = game.state.clone()
    step, fight, found = state.stack[-1], state.fighting, {}
    assert isinstance(step, questions.SideQuestion)
    for index in drill.unplaced(state, step.side) if isinstance(step, questions.SetUp) else ():
        found[index] = drill.post(state, step.side)
        fight.change(index, hex=found[index])
    mover = moving.Mover(state, step.side)
    for index in moving.movers(state, step.side) if isinstance(step, questions.Move) else ():
        if (hex := drill.destination(state, mover, index)) != fight.fighters[index].hex:
            found[index] = hex
            moving.move(state, index, hex)
    return found


def drill_shots(game: Game, decision: Decision) -> list[str]:
    """As things stand. Each man aims again when his turn comes."""
    shooters = dict.fromkeys(int(each.arguments[0]) for each in decision.options if each.verb == "shoot")
    return [f"shoot:{man}:{foe}" for man in shooters if (foe := drill.target(game.state, man)) is not None]


def drill_blows(game: Game) -> list[Caption]:
    """With those that are declared already."""
    state: GuiscardState = game.state
    side = state.fighting.turn % 2
    strikers = melee.declared(state, side)
    for man, foe in drill.blows(state, side).items():
        strikers.setdefault(foe, []).append(man)
    return [questions.blow_caption(state, men, foe, False) for foe, men in sorted(strikers.items())]

"""Batches to put to a player: what the captain would do with an intent, worked out as ordinary choices."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from khgame.engine.frozen import evolve, frozen
from khgame.engine.game import Game
from khgame.engine.steps import argument
from khgame.engine.wording import listed, plural
from khgame.games.malta.bot import approaches, batches, manning, strategy
from khgame.games.malta.bot.intent import Intent, Stance
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.rules import camp, combat, fire, garrisons, shock, storm
from khgame.games.malta.rules.moves import Move
from khgame.games.malta.rules.steps import DONE, SendUnit
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

_STANCES: Mapping[Stance, str] = {
    "hold": "Hold the breaches, three to a hex",
    "mass": "Pack the breaches, six to a hex",
    "flanks": "Leave the breaches, and man the walls beside them",
    "withdraw": "Withdraw, but for one unit",
}


@frozen
class Batch:
    """The choices that finish a pulse with no dice in it."""

    choices: tuple[str, ...]
    #: Where each unit would go, or what it would attack.
    orders: Mapping[str, Hex]
    #: What each choice is called, but for those that only pick a unit or end the pulse.
    labels: tuple[str, ...]


class Aim(NamedTuple):
    """Another intent for the same pulse."""

    label: str
    intent: Intent


def next_choice(game: Game, intent: Intent) -> tuple[str, Intent]:
    assert game.decision
    return batches.next_choice(game.state, game.decision.ids, intent)


def _pulse(state: MaltaState) -> object:
    """What tells one pulse from the next."""
    step = state.stack[-1 - isinstance(state.stack[-1], SendUnit)] if state.stack else None
    return state.week, state.stormed, type(step), getattr(step, "seat", None), getattr(step, "second", None)


def batch(game: Game, intent: Intent) -> Batch:
    game, pulse, intent = game.clone(), _pulse(game.state), evolve(intent, orders={}, pulse=None)
    choices, labels, orders = [], [], dict[str, Hex]()
    while (decision := game.decision) and _pulse(game.state) == pulse:
        choice, intent = next_choice(game, intent)
        orders = orders or dict(intent.orders)
        choices.append(choice)
        if choice != DONE and not orders:
            labels.append(decision.options[decision.ids.index(choice)].label)
        game.choose(choice)
    return Batch(tuple(choices), orders, tuple(labels))


def destination(game: Game, intent: Intent) -> Hex | None:
    """Where the unit that is in hand would go."""
    choice, _ = next_choice(game, evolve(intent, orders={}, pulse=None))
    return argument(choice) if choice.startswith("to:") else None


def names(state: MaltaState, strongpoints: Sequence[str]) -> str:
    return listed(map(state.content.strongpoint_name, strongpoints))


def purpose(game: Game, intent: Intent) -> str:
    """What a batch of moves is for."""
    state: MaltaState = game.state
    step = state.stack[-1]
    if isinstance(step, camp.SiteGuns):
        return f"Site the guns against {names(state, [strategy.guns_against(state, intent)])}"
    if isinstance(step, garrisons.Redeploy | garrisons.Land):
        return "Redeploy" if isinstance(step, garrisons.Redeploy) else "Land them"
    if isinstance(step, Move) and step.seat == CHRISTIAN:
        return _STANCES[strategy.stance(state, intent)]
    verb = "Place troops against" if isinstance(step, storm.Prepare) else "Advance on"
    return f"{verb} {names(state, strategy.targets(state, intent))}"


def stormable(game: Game) -> list[tuple[str, ...]]:
    """Each strongpoint that can be stormed; and those that the captain would storm together, first if he would."""
    state: MaltaState = game.state
    open = [id for id in approaches.objectives(state) if strategy.is_open(state, id)]
    breached = [id for id in open if approaches.ways_in(state, id, approaches.FAR)]
    found = [tuple(strategy.ripe(state)), *combinations(open, 1), *combinations(breached, 2)]
    return list(filter(None, dict.fromkeys(found)))


def under_storm(game: Game) -> tuple[str, ...]:
    """The strongpoints that are nearest to a fair share of the Muslim's troops on the map."""
    state: MaltaState = game.state
    harbour = state.content.harbour

    def nearest(hex: Hex) -> str:
        open = (each for each in sorted(state.defences.christian) if strategy.is_open(state, harbour.inside[each]))
        return harbour.inside.get(min(open, key=lambda each: harbour.grid.distance(hex, each), default=""), "")

    counts = Counter(nearest(hex) for hex, stack in state.muslims.items() if state.troops(stack))
    return tuple(id for id, count in counts.most_common() if id and 4 * count >= counts.total())


def aims(game: Game, intent: Intent) -> list[Aim]:
    """The other purposes that a batch of moves could have."""
    state: MaltaState = game.state
    step, objectives = state.stack[-1], approaches.objectives(state)
    found: Iterator[Aim] = iter(())
    if isinstance(step, camp.SiteGuns):
        found = (Aim(f"Against {names(state, [id])}", evolve(intent, guns=id)) for id in objectives)
    elif isinstance(step, Move) and step.seat == CHRISTIAN and manning.threatened(state):
        found = (Aim(label, evolve(intent, stance=stance)) for stance, label in _STANCES.items())
    elif isinstance(step, Move | storm.Prepare) and step.seat != CHRISTIAN:
        found = (Aim(f"Against {names(state, ids)}", evolve(intent, targets=ids)) for ids in stormable(game))
    return [aim for aim in found if purpose(game, aim.intent) != purpose(game, intent)]


def garrisons_after(game: Game, orders: Mapping[str, Hex]) -> Counter[str]:
    """The units of troops that each strongpoint would have."""
    state: MaltaState = game.state
    hexes = (orders.get(id, hex) for hex, stack in state.christians.items() for id in state.troops(stack))
    return Counter(state.content.harbour.inside.get(hex, "") for hex in hexes)


def front(game: Game) -> list[str]:
    return strategy.front(game.state)


def verdict(game: Game, strongpoint: str) -> str:
    """How a storm of it would stand."""
    state: MaltaState = game.state
    ways, garrison = approaches.ways_in(state, strongpoint, approaches.FAR), storm.garrison(state, strongpoint)
    men = f"{names(state, [strongpoint])}: {plural(len(garrison), 'unit')} of {plural(state.steps(garrison), 'step')}"
    if state.hour is not None:
        return f"{men}; {len(storm.stormers(state, strongpoint)) or 'none'} of yours inside."
    return f"{men}; {len(ways)} open breach{'es' * (len(ways) > 1)}." if ways else f"! {men}; no breach to go in by."


def targets(game: Game, intent: Intent) -> list[str]:
    return strategy.targets(game.state, intent)


def advised(game: Game) -> list[str]:
    """What the captain would storm this week."""
    return strategy.ripe(game.state)


def shots(game: Game, intent: Intent) -> dict[str, Hex]:
    """What each unit would fire at, if it were the first to."""
    assert game.decision
    return batches.targets(game.state, game.decision.ids, intent)


def _after(chances: Sequence[float], one: float, every: float) -> list[float]:
    """The chance of each number of points or steps gone, after a shot that may take one more, or all."""
    *some, gone = chances
    missed = 1 - one - every
    return [
        *(here * missed + before * one for here, before in zip(some, (0, *some), strict=False)),
        gone + some[-1] * one + sum(some) * every,
    ]


def volley(game: Game, orders: Mapping[str, Hex]) -> str:
    """What these shots would do, if all were fired, with the shifts as they are now."""
    state: MaltaState = game.state
    walls, men, steady = dict[Hex, list[float]](), dict[Hex, list[float]](), dict[Hex, float]()
    for id, hex in orders.items():
        attack = fire.attack_of(state, f"fire:{id}:{hex}")
        chances = combat.chances(state, attack)
        if steps := state.steps(state.christians.get(hex) or state.muslims.get(hex, ())):
            men[hex] = _after(men.get(hex) or [1, *[0] * steps], chances.step, chances.eliminated)
            steady[hex] = steady.get(hex, 1) * (1 - combat.outcomes(state, attack)["disorder"])
        if chances.damage or chances.breach:
            left = state.content.strongpoint_at(hex).strength - state.damage_at(hex)
            walls[hex] = _after(walls.get(hex) or [1, *[0] * left], chances.damage, chances.breach)
    means = {
        "steps lost": sum(steps * chance for each in men.values() for steps, chance in enumerate(each)),
        "hexes disordered": sum(1 - each for each in steady.values()),
    }
    about = [f"{mean:.1f} {name}" for name, mean in means.items() if mean >= 0.05]
    likely = sorted(((each[-1], hex) for hex, each in walls.items() if each[-1] >= 0.005), reverse=True)
    breaches = ", ".join(f"{hex} {min(chance, 0.99):.0%}" for chance, hex in likely[:3])
    told = [f"On average {listed(about)}."] * bool(about) + [f"Breach: {breaches}."] * bool(likely)
    return " ".join(told) or "It is unlikely to do anything."


def shocks(game: Game, orders: Mapping[str, Hex]) -> list[tuple[Hex, str, tuple[str, ...]]]:
    """Each attack, with those that are declared already: its hex, its label and its odds."""
    state: MaltaState = game.state
    assert game.decision
    found = []
    for hex in sorted({*orders.values(), *state.declared.values()}):
        attack = shock.attack_on(state, game.decision.seat, hex, *(id for id in orders if orders[id] == hex))
        label = f"{plural(len(attack.units), 'unit')} on {state.content.hex_name(hex)}"
        found.append((hex, label, combat.caption(state, attack, label).details))
    return found

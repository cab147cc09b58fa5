"""Stacks, cards and points as the screen words them."""

from collections.abc import Iterable

from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.view import Stack, Stronghold, Units
from khgame.games.kingdom.words import points, unit_name


def score(vp: float | None) -> str:
    return "-" if vp is None else points(round(2 * vp))


def leader_text(content: Content, id: str) -> str:
    return f"{content.leaders[id].name} {content.leaders[id].ratings}"


def units_text(content: Content, units: Iterable[Units]) -> str:
    return ", ".join(f"{each.count} x {unit_name(content, each.id)}" for each in units)


def unit_count(stack: Stack) -> int:
    return sum(units.count for units in stack.units)


def size_text(stack: Stack) -> str:
    return f"{plural(unit_count(stack), 'unit')}, strength {stack.strength}" if stack.units else "no units"


def stack_details(content: Content, stack: Stack) -> tuple[str, ...]:
    lines = ", ".join(leader_text(content, id) for id in stack.leaders), units_text(content, stack.units)
    return tuple(filter(None, lines))


def standing(side: str) -> str:
    return {"neutral": "neutral", "both": "open to both sides"}.get(side, side.title())


def stronghold_text(content: Content, stronghold: Stronghold) -> str:
    kind = "City" if stronghold.city else "Castle, Low Garrison" if stronghold.low else "Castle"
    return f"{kind}: {content.powers[stronghold.owner].name} ({standing(stronghold.side)})"


def card_note(content: Content, id: str) -> str:
    card = content.cards[id]
    return f"{'✉ ' * card.envoy}{card.ops} OP"


def card_details(content: Content, id: str) -> tuple[str, ...]:
    card = content.cards[id]
    siege = content.siege_events[card.siege]
    envoy = ("✉ Envoy: it can be used for diplomacy.",) if card.envoy else ()
    return (
        f"Event: {card.text(content)}",
        f"Siege, for the {siege.by}: {siege.name}. {siege.text(content)}",
        *envoy,
    )

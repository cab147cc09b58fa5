"""Statistics of a finished game, counted from its log, and the map that reports draw them on."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice, takewhile

from khgame.engine.log import Entry, newest
from khgame.engine.stats import GameStats, MapOutline, Point, StatTable
from khgame.games.kingdom.content.board import Board
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.entries import (
    Captured,
    CardPlayed,
    Idle,
    LeaderLost,
    Lost,
    Marched,
    Noted,
    Realigned,
    Scored,
    YearBegan,
)
from khgame.games.kingdom.state import KingdomState

_CRUSADE = "The Crusade arrives"
_ANY = "in all"
#: A lattice step, in the outline's units.
_ACROSS, _DOWN = 72, 44


def _link(ends: Iterable[str]) -> str:
    return "~".join(sorted(ends))


def _event(content: Content, card: str) -> str:
    return f"{card}. {content.cards[card].name}"


def _scores(state: KingdomState, entries: list[Entry]) -> dict[str, dict[str, float]]:
    halves = dict(state.half_vp)
    for entry in entries:
        if isinstance(entry, Scored):
            halves[entry.side] -= entry.halves
    scores = {side: {"start": count / 2} for side, count in sorted(halves.items())}
    year = "start"
    for entry in entries:
        if isinstance(entry, YearBegan):
            year = str(entry.year)
        elif isinstance(entry, Scored):
            halves[entry.side] += entry.halves
        else:
            continue
        for side, count in halves.items():
            scores[side][year] = count / 2
    return scores


def _did_nothing(content: Content, id: str, later: Iterable[Entry]) -> bool:
    """Whether every effect of an event was idle, by the entries that follow it."""
    card = content.cards[id]
    idle = [each.effect for each in takewhile(lambda each: isinstance(each, Idle), later) if isinstance(each, Idle)]
    return idle[: len(card.effects)] == [effect.text(content) for effect in card.effects]


def game_stats(state: KingdomState, since: int) -> GameStats:
    content, entries = state.content, newest(state.log, state.logged)
    counts: Counter[tuple[str, str, str]] = Counter()
    for after, entry in enumerate(entries[since:], since + 1):
        match entry:
            case CardPlayed(use="event", card=card) | Noted(what="event", card=str(card)) if _did_nothing(
                content, card, islice(entries, after, None)
            ):
                counts["cards", card, "no effect"] += isinstance(entry, CardPlayed)
            case Marched():
                counts["links", _link((entry.origin, entry.to)), entry.side] += 1
            case CardPlayed():
                counts["cards", entry.card, entry.use] += 1
                if entry.use == "event" and entry.card in content.scenario.cards:
                    counts["events", _event(content, entry.card), _ANY] = 1
            case Lost():
                counts["losses", entry.cause, entry.side] += entry.steps
            case Captured():
                counts["falls", entry.space, _ANY] = counts["falls", entry.space, f"to {entry.side}"] = 1
            case LeaderLost() if entry.fate != "escapes":
                counts["leaders", content.leaders[entry.leader].name, entry.fate] = 1
            case Realigned():
                name = content.powers[entry.power].name
                counts["events", f"{name} turns {entry.alignment.title()}", _ANY] = 1
            case Noted(what="crusade"):
                counts["events", _CRUSADE, _ANY] = 1
            case Noted(what="event", card=str(card)):
                counts["events", _event(content, card), _ANY] = 1
    ending = state.result.reason.partition(" VP: ")[0].rstrip(".") if state.result else ""
    return GameStats(ending, _scores(state, entries), dict(counts), 2 * state.turn <= content.scenario.turns)


def stat_tables(content: Content) -> list[StatTable]:
    events = [_CRUSADE] * any(rule.tag == "crusade" for rule in content.special)
    events += [_event(content, card) for card in content.scenario.cards]
    links = {_link(link.between): " - ".join(map(content.place, link.between)) for link in content.board.links}
    strongholds = {space: content.place(space) for space in content.strongholds}
    return [
        StatTable("falls", "Strongholds that fall", strongholds, share=True, drawn_on="places"),
        StatTable("events", "Crusades and events", {name: name for name in events}, share=True),
        StatTable("losses", "Steps lost a game, by cause"),
        StatTable("leaders", "Leaders lost", share=True),
        StatTable("cards", "Plays of each card a game, by use", {id: _event(content, id) for id in content.cards}),
        StatTable("links", "Marches along each link a game", links, drawn_on="links"),
    ]


def map_outline(board: Board) -> MapOutline:
    def point(column: float, row: float) -> Point:
        return round((column + 0.5) * _ACROSS, 1), round((row + 0.5) * _DOWN, 1)

    places = {id: (space.drawing.label, point(*space.drawing.lattice)) for id, space in board.spaces.items()}
    shapes = (("sea", board.scenery.sea), ("land", board.scenery.islands))
    return MapOutline(
        (board.canvas[0] / 15 * _ACROSS, (board.canvas[1] / 4 + 0.5) * _DOWN),
        places,
        {_link(link.between): link.between for link in board.links},
        tuple((kind, tuple(point(*each) for each in outline)) for kind, outlines in shapes for outline in outlines),
    )

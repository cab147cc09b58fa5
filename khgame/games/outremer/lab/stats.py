"""The statistics that `khgame sim` collects."""

from collections import Counter

from khgame.engine.log import newest, total
from khgame.engine.stats import GameStats, MapOutline, StatTable
from khgame.engine.wording import listed
from khgame.games.outremer import words
from khgame.games.outremer.content.board import BOARD_HEIGHT, BOARD_WIDTH
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.terms import ORDERS
from khgame.games.outremer.entries import BattleEnded, CardNoted, Noted, OrderBegan, Planned, RaidJudged, RoundBegan
from khgame.games.outremer.rules import scoring
from khgame.games.outremer.state import OutremerState

_DEEDS: dict[str, str] = {
    **{order: f"{order.title()} orders" for order in ORDERS},
    "outer": "Outer tokens",
    "buildings": "Buildings bought",
    "tactics": "Tactics bought",
    "raise": "Levels raised",
    "spy": "Spies set",
    "battle": "Attacks fought",
    "capture": "Cities captured",
    "held": "Raids held",
    "fell": "Cities lost to raids",
}
_OF_OATHS = {
    "oath-kept": "Oaths kept",
    "oath-broken": "Oaths broken",
    "rebel": "Rebels raised",
    "quell": "Rebels quelled",
}
#: The sketch's units, for one of the board's columns and rows, and its margin.
_ACROSS, _DOWN, _MARGIN = 2, 5, 10


def topics(content: Content) -> list[StatTable]:
    parts = "influence", "cities", "holy lands", "cards", "bull"
    return [
        StatTable("deeds", "Deeds, a game", _DEEDS | (_OF_OATHS if content.scenario.decks.get("oaths") else {})),
        StatTable("score", "The final score's parts", {part: part.capitalize() for part in parts}),
        StatTable(
            "cities",
            "Who holds each city at the end",
            {id: site.name for id, site in content.sites.items()},
            True,
            "places",
        ),
    ]


def sketch(content: Content) -> MapOutline:
    places = {
        id: (site.name, (_MARGIN + site.x * _ACROSS, _MARGIN + site.y * _DOWN)) for id, site in content.sites.items()
    }
    size = 2 * _MARGIN + BOARD_WIDTH * _ACROSS, 2 * _MARGIN + BOARD_HEIGHT * _DOWN
    return MapOutline(size, places, {f"{one}~{other}": (one, other) for one, other in content.scenario.links})


def digest(state: OutremerState, since: int) -> GameStats:
    content, counts = state.content, Counter[tuple[str, str, str]]()
    scores: dict[str, dict[str, float]] = {seat: {} for seat in content.seats}
    for entry in newest(state.log, state.logged - since):
        match entry:
            case RoundBegan():
                for seat, influence in zip(content.seats, entry.influence, strict=True):
                    scores[seat][str(entry.round - 1)] = influence
            case OrderBegan():
                counts["deeds", entry.order, entry.seat] += 1
            case Planned():
                counts["deeds", "outer", entry.seat] += list(entry.tokens.values()).count("outer")
            case CardNoted(kind="buy"):
                counts["deeds", entry.deck, entry.seat] += 1
            case Noted() | CardNoted() if entry.kind in _DEEDS.keys() - set(ORDERS) or entry.kind in _OF_OATHS:
                counts["deeds", entry.kind, entry.seat] += 1
            case BattleEnded():
                counts["deeds", "battle", entry.sides[0]] += 1
            case RaidJudged():
                counts["deeds", "held" if entry.held else "fell", entry.seat] += 1
    counts.update(("cities", id, city.holder or "saracens") for id, city in state.cities.items())
    for seat, score in state.scores.items():
        scores[seat][str(state.round)] = total(score.parts)
        counts.update({("score", part, seat): value for part, value in score.parts if part != "broken oaths"})
    if not state.scores:
        return GameStats(state.result.reason if state.result else "", scores, dict(counts))
    ending = listed(name for id, name in words.ENDINGS.items() if id in state.endings)
    return GameStats(
        f"{scoring.FINALES[scoring.finale(state)]}: {ending}" if content.cooperative else ending,
        scores,
        dict(counts),
        2 * state.round <= content.numbers.rounds,
    )

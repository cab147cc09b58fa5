"""The statistics that `khgame sim` collects."""

from collections import Counter

from khgame.engine.log import newest
from khgame.engine.stats import GameStats, StatTable
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.entries import FightEnded, Noted, TurnBegan
from khgame.games.guiscard.rules import victory
from khgame.games.guiscard.rules.fight.judging import ROUNDS
from khgame.games.guiscard.state import GuiscardState

DEEDS = {
    "submission": "Places that submit",
    "assault": "Places stormed",
    "siege": "Sieges begun",
    "tribute": "Tributes",
    "loot": "Lootings",
    "meeting": "Meetings",
    "sally": "Sallies",
    "refusal": "Combats refused",
    "hire": "Companies hired",
    "recruit": "Recruitings at home",
    "recruit-abroad": "Recruitings abroad",
    "loads": "Loads drawn",
    "convoy": "Convoys made",
    "transfer": "Places stocked",
    "hunger": "Hungry groups",
    "split": "Splits",
    "joined": "Men or loads passed on",
    "ransom": "Ransoms",
    "sail": "Voyages",
}
_FIGHTS = {
    "fights": "Fights",
    "won": "Won by the attacker",
    "long": f"That reach round {ROUNDS}",
    "rounds": "Rounds",
    "dead": "Men killed",
}


def topics(content: Content) -> list[StatTable]:
    fights = StatTable("fights", "Fights, a game", _FIGHTS)
    if content.scenario.skirmish:
        return [fights]
    names = {id: place.name for id, place in content.country.places.items()}
    return [
        StatTable("deeds", "Deeds, a game", DEEDS),
        fights,
        StatTable("places", "Who holds each place at the end", names, True),
    ]


def digest(state: GuiscardState, since: int) -> GameStats:
    content, counts = state.content, Counter[tuple[str, str, str]]()
    scores: dict[str, dict[str, float]] = {seat: {} for seat in state.purses}
    for entry in newest(state.log, state.logged - since):
        match entry:
            case TurnBegan():
                for seat, score in zip(content.seats, entry.scores, strict=True):
                    scores[seat][str(entry.turn - 1)] = score
            case Noted() if entry.what in DEEDS:
                counts["deeds", entry.what, entry.seat] += 1
            case FightEnded():
                facts = 1, entry.loser, entry.rounds == ROUNDS, entry.rounds, sum(entry.dead)
                counts.update({("fights", id, "count"): int(fact) for id, fact in zip(_FIGHTS, facts, strict=True)})
    counts.update(("places", id, each.owner or "independent") for id, each in state.places.items())
    for seat in scores:
        scores[seat][str(state.turn)] = victory.scores(state)[seat]
    reason, campaign = state.result.reason if state.result else "", state.content.scenario.campaign
    early = campaign is not None and 2 * state.turn <= campaign.turns
    return GameStats(
        "On points, after the last turn." if reason.startswith("The scores") else reason, scores, dict(counts), early
    )

"""Kingdom of Heaven, for a review."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import log

from khgame.engine.analysis import NOBODY, TOTAL, Analysis, Figures, Throw, throw
from khgame.engine.log import Entry, total
from khgame.games.kingdom import entries
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY, SIDES
from khgame.games.kingdom.rules.actions import CardPlay
from khgame.games.kingdom.rules.victory import outlook
from khgame.games.kingdom.state import KingdomState

_DIE = range(1, 7)
_TWO_DICE = [sum(pair) for pair in product(_DIE, _DIE)]
_LEAST = 0.01


class KingdomAnalysis(Analysis[KingdomState]):
    def is_stop(self, state: KingdomState) -> bool:
        step = state.stack[-1]
        return isinstance(step, CardPlay) and (step.tag == "card" or len(state.hands[step.seat]) == 1)

    def figures(self, state: KingdomState) -> Figures:
        """The marshal's forecast, and how far it is to be believed."""
        from khgame.games.kingdom.bot.forecast import network
        from khgame.games.kingdom.bot.scoring import ForetoldRace

        race = ForetoldRace(state, network().fates(state), network().spread)
        winning, ahead, late = race.winning(), outlook(state)[0] or NOBODY, 1 / (1 + race.rounds / 3)
        chances = {**winning, NOBODY: max(1 - sum(winning.values()), 0)}
        return {
            way: {
                "forecast": chance,
                "log of forecast": log(chance + _LEAST),
                "log of forecast, late": late * log(chance + _LEAST),
                "so as things stand": way == ahead,
                "so as things stand, late": late * (way == ahead),
                "draw": way == NOBODY,
                "draw, late": late * (way == NOBODY),
            }
            for way, chance in chances.items()
        }

    def throws(self, state: KingdomState, entry: Entry) -> Iterator[Throw]:
        charts = state.content.charts
        match entry:
            case entries.Fought():
                for side, stance, die in zip((entry.side, ENEMY[entry.side]), entry.stances, entry.dice, strict=True):
                    kind, gives = "Assault" if entry.assault else "Battle", partial(stance.result, charts.combat)
                    yield throw(side, kind, "steps inflicted", [die], _DIE, gives)
            case entries.Pursued():
                gives = partial(entry.stance.result, charts.pursuit)
                yield throw(entry.side, "Pursuit", "steps inflicted", [entry.die], _DIE, gives)
            case entries.Attrited() if entry.side in SIDES:
                gives = partial(charts.attrition.result, entry.column)
                yield throw(entry.side, "Attrition", "steps lost", [entry.die], _DIE, gives, harm=True)
            case entries.RolledEach():
                for die in entry.dice:
                    yield throw(entry.side, "Attrition", "steps lost", [die], _DIE, entry.at_least.__le__, harm=True)
            case entries.LeaderLost() if entry.dice and entry.side in SIDES:
                lives = (charts.leader_loss.prisoner - total(entry.modifiers)).__le__
                yield throw(entry.side, "Leader loss", "leaders alive", entry.dice, _TWO_DICE, lives)
            case entries.Rolled():
                yield _rolled(state.content, entry)

    def event(self, content: Content, entry: Entry) -> str | None:
        match entry:
            case entries.Captured():
                return f"{entry.space} falls to the {entry.side}"
            case entries.LeaderLost() if entry.fate == "dies":
                return f"{entry.leader} dies"
            case entries.Noted(what="crusade"):
                return f"crusade of {content.scenario.id}"
            case entries.CardPlayed(use="event", card=card) | entries.Noted(what="event", card=str(card)):
                return f"card {card}"
        return None


def _rolled(content: Content, entry: entries.Rolled) -> Throw:
    plus, (roll,) = total(entry.modifiers), entry.rolls(content)
    kind = {"surrender": "Call for surrender", "avoiding": "Avoiding battle"}.get(roll.kind, roll.kind.capitalize())
    if entry.at_most is not None:
        return throw(entry.side, kind, "successes", entry.dice, _DIE, (entry.at_most - plus).__ge__)
    if entry.over is not None:
        return throw(entry.side, kind, "successes", entry.dice, _DIE, (entry.over - plus).__lt__)
    if roll.kind == "fortunes":
        return throw(entry.side, entry.what, TOTAL, entry.dice, _TWO_DICE)
    # Which face is the better is not known, so only the face is counted.
    return Throw(entry.side, "", "", 0, 0, 0, entry.dice)

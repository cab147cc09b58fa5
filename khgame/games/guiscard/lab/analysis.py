"""Guiscard, for a review."""

from collections.abc import Iterator
from math import log, sqrt

from khgame.engine.analysis import NOBODY, TOTAL, Analysis, Figures, Throw, throw
from khgame.engine.frozen import evolve
from khgame.engine.log import Entry, total
from khgame.games.guiscard import entries
from khgame.games.guiscard.bot.estimates import Walls, estimates
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.charts import D10
from khgame.games.guiscard.content.terms import SIDES
from khgame.games.guiscard.rules import marching, summons, victory
from khgame.games.guiscard.rules.fight import judging, questions
from khgame.games.guiscard.state import SET_UP, GuiscardState

_HARM = frozenset({"stunned", "wounded", "killed"})


def _of_skirmish(state: GuiscardState) -> Figures:
    fight, made, walled = state.fighting, estimates(state.content), state.ground.walled
    walls = Walls(fight.sheet, fight.works) if walled else None
    standing = ([fight.fighters[each] for each in fight.standing(side)] for side in SIDES)
    attack, defence = (
        made.strength([evolve(each.man, wounded=each.wounded) for each in men], walled) for men in standing
    )
    winning = min(max(made.winning(attack, defence, walls, fight.bands), 0.01), 0.99)
    worn = [judging.losses(fight, side) / judging.breaking_point(state, side) for side in SIDES]
    gap = min(fight.turn / 20, 1)
    return {
        seat: {
            "fight: odds": log(winning / (1 - winning)) * (side == 0),
            "fight: attacker": side == 0,
            "fight: attacker, late": gap * (side == 0),
            "fight: worn": worn[side],
            "fight: worn, squared": worn[side] ** 2,
            "fight: stunned": sum(bool(fight.fighters[each].rises) for each in fight.side(side))
            / len(fight.side(side)),
        }
        for side, seat in enumerate(fight.seats)
    }


def _of_campaign(state: GuiscardState) -> Figures:
    content, made, scores = state.content, estimates(state.content), victory.scores(state)
    turns = content.campaign.turns
    left = turns + 1 - state.turn
    blur, found = 1 / sqrt(left + 0.5), {}
    for number, seat in enumerate(content.seats):
        armies = [made.strength(each.men) for each in state.groups if each.seat == seat and each.men]
        coming = sum(made.strength(each.men) for each in state.due if each.seat == seat)
        par = content.campaign.seats[seat].par
        found[seat] = {
            "score": blur * scores[seat] / 10,
            # Par is what a seat may expect by the end, so until then part of it is still to come.
            "par still to be made": blur * left / turns * (par - _first_points(content, seat)) / 10,
            "men": blur * left * sum(armies) / 100,
            "log of men": log(3 + sum(armies) + coming) * sqrt(left / turns),
            "largest army": blur * left * max(armies, default=0) / 100,
            "men to come": blur * left * coming / 100,
            "moves first": (number == 0) * left / turns,
            "out": seat in state.out,
        }
    return {**found, NOBODY: {"tie": 1, **_mean(found)}}


def _first_points(content: Content, seat: str) -> int:
    own = content.campaign.seats[seat]
    return (
        sum(content.scenario.places[id].level for id in own.holds) + own.deniers // content.campaign.deniers_per_point
    )


def _mean(seats: Figures) -> dict[str, float]:
    """A tie stands between the seats."""
    return {name: sum(each[name] for each in seats.values()) / len(seats) for name in next(iter(seats.values()))}


class GuiscardAnalysis(Analysis[GuiscardState]):
    def is_stop(self, state: GuiscardState) -> bool:
        step = state.stack[-1]
        if not state.content.scenario.skirmish:
            return isinstance(step, marching.March) and step.fresh
        if isinstance(step, questions.Shoot | questions.Move):
            return state.fighting.turn != SET_UP and step.untouched(state)
        return isinstance(step, questions.SetUp) and questions.DRILL in step.options(state)

    def figures(self, state: GuiscardState) -> Figures:
        return _of_skirmish(state) if state.content.scenario.skirmish else _of_campaign(state)

    def throws(self, state: GuiscardState, entry: Entry) -> Iterator[Throw]:
        if not isinstance(entry, entries.Attacked | entries.Tested | entries.Summoned) or not entry.seat:
            return
        charts, plus = state.content.charts, total(entry.modifiers)
        if isinstance(entry, entries.Tested):
            yield throw(entry.seat, "Hostility", TOTAL, [entry.die], D10)
        elif isinstance(entry, entries.Summoned):
            yield throw(
                entry.seat,
                "Summons",
                "places that offer",
                [entry.die],
                summons.D6,
                lambda die: charts.settlements.offer(die + plus) > 0,
            )
        elif entry.kind == "shot":
            yield throw(entry.seat, "Shot", TOTAL, [entry.die], D10, harm=True)
        else:
            yield throw(
                entry.seat, "Blow", "hits", [entry.die], D10, lambda die: charts.melee.result(die + plus) in _HARM
            )

    def event(self, content: Content, entry: Entry) -> str | None:
        match entry:
            case entries.Noted(what=summons.SUBMISSION | summons.ASSAULT, weight=entries.GREAT):
                return f"{content.hex_name(entry.hex)} falls"
            case entries.Noted(what="out"):
                return f"{entry.seat} is out"
            case entries.Noted(what="fallen" | "captured"):
                # Only its words say who it is, as in "Argyrus is dead".
                return entry.text
        return None

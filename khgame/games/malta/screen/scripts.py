"""What goes on answering for a player after one key: a volley, the shocks of a pulse, and Fight on."""

from collections.abc import Callable, Mapping

from khgame.engine.decision import Decision
from khgame.engine.view import View
from khgame.games.malta.bot.intent import Intent
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.entries import Lost, Noted
from khgame.games.malta.queries import proposals
from khgame.games.malta.view import PositionView
from khgame.games.malta.words import WEEK, is_night
from khgame.hexes.grid import Hex
from khgame.match.client import ASK, Script
from khgame.tui.play.prompt import PromptHost

#: These come in the middle of a pulse, if no standing order answers them.
_ASIDES = "lose", "retreat", "advance"


def _moment(view: View) -> tuple[int, int]:
    return view.position.week, view.position.stormed


def _pulse(host: PromptHost, kinds: tuple[str, ...], answer: Callable[[Decision], str | None]) -> Script:
    began = _moment(host.view)

    def script(decision: Decision, view: View) -> str | None:
        if _moment(view) != began:
            return None
        return answer(decision) if decision.kind in kinds else ASK if decision.kind in _ASIDES else None

    return script


def as_proposed(host: PromptHost, intent: Intent, *kinds: str) -> Script:
    """To the end of this pulse."""
    return _pulse(host, kinds, lambda _: proposals.next_choice(host.resample(), intent)[0])


def _breaches(view: View) -> set[Hex]:
    damage = view.position.damage
    return {hex for hex in damage if damage[hex] == view.content.strongpoint_at(hex).strength}


def volley(host: PromptHost, kind: str, orders: Mapping[str, Hex], otherwise: Intent | None = None) -> Script:
    """Each unit fires at its hex, unless that is empty by then, or a wall that this bombardment has breached.

    Such units then aim again, with `otherwise`, or else are left for the player.
    """
    before = _breaches(host.view)

    def answer(decision: Decision) -> str | None:
        game = host.resample()
        done = _breaches(game.view(None)) - before if kind == "bombard" else ()
        shots = (f"fire:{id}:{hex}" for id, hex in orders.items() if hex not in done)
        shot = next((each for each in shots if each in decision.ids), None)
        return shot or (proposals.next_choice(game, otherwise)[0] if otherwise else None)

    return _pulse(host, (kind,), answer)


def _taken(view: View) -> set[Hex]:
    """The hexes of Christian strongpoints that Muslims stand in."""
    position, inside = view.position, view.content.harbour.inside
    return {
        hex
        for hex, stack in position.stacks.items()
        if stack[0].seat == MUSLIM and hex in inside and position.strongpoints[inside[hex]].holder == CHRISTIAN
    }


def _change(before: View, view: View, decision: Decision) -> str | None:
    """Why Fight on should stop now, if it should."""
    was: PositionView = before.position
    now: PositionView = view.position
    content = view.content
    if (
        now.hour is None
        or was.hour is None
        or now.hour - now.stormed != (was.hour - was.stormed) - WEEK * (now.week - was.week)
    ):
        ends = (
            each.text
            for each in view.entries(before.logged)
            if isinstance(each, Noted) and each.text.startswith("The storm")
        )
        return f"{next(ends, 'The storm is over')}."
    if decision.kind == "next-hour" and now.hour == WEEK - 1:
        return "The next hour would use up next week."
    if fallen := [id for id, each in now.strongpoints.items() if each.holder != was.strongpoints[id].holder]:
        return f"{content.strongpoint_name(fallen[0])} has fallen."
    taken, had = _taken(view), _taken(before)
    # Once a garrison is gone, nothing more there is news.
    manned = {hex for hex, id in content.harbour.inside.items() if now.strongpoints[id].units}
    if len(taken) > len(had) and (entered := taken - had & manned):
        return f"The Muslim has entered {content.hex_name(min(entered))}."
    if retaken := [hex for hex in sorted(had - taken) if hex in now.stacks]:
        return f"The Christian has retaken {content.hex_name(retaken[0])}."
    for each in view.entries(before.logged):
        if (
            isinstance(each, Lost)
            and content.pieces[each.unit].seat == CHRISTIAN
            and each.hex in manned - now.stacks.keys()
        ):
            return f"The stack at {content.hex_name(each.hex)} is lost."
    if is_night(now.hour) != is_night(was.hour):
        return "Night has fallen." if is_night(now.hour) else "It is dawn."
    return "The next hour has a price." if decision.kind == "next-hour" and now.price else None


class FightOn:
    """It plays the proposals of a storm, hour after hour, until something changes. It never ends the storm."""

    def __init__(self, host: PromptHost, intent: Intent) -> None:
        self._host, self._intent, self._before = host, intent, host.view

    def choice(self, decision: Decision) -> str:
        if decision.kind == "next-hour":
            return decision.ids[0]
        choice, self._intent = proposals.next_choice(self._host.resample(), self._intent)
        return choice

    def __call__(self, decision: Decision, view: View) -> str | None:
        # A pulse that has been begun is finished first.
        midway = decision.sheet or any(unit.acted for stack in view.position.stacks.values() for unit in stack)
        if not midway and decision.kind not in _ASIDES and (why := _change(self._before, view, decision)):
            self._host.say(why)
            return None
        return ASK if decision.kind in _ASIDES else self.choice(decision)

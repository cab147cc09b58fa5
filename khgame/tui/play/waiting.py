"""Prompts that put no decision in view: the hand-over, a covered card window, a bot's turn, the result."""

from functools import partial
from typing import TYPE_CHECKING

from khgame.engine.decision import Decision
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import BLANK, FAINT, HEADING, STRONG, TEXT, WARNING, Row, rule
from khgame.tui.play import log_rows
from khgame.tui.play.prompt import Paragraph, Prompt, paragraphs

if TYPE_CHECKING:
    from khgame.tui.play.play_scene import PlayScene

_RECAP_LINES = 80


class Recapping(Prompt):
    """A prompt with the latest lines of the log beneath it."""

    tall = recaps = True

    def __init__(self, scene: "PlayScene", title: str, lead: list[Paragraph], items: list[Item], since: int) -> None:
        super().__init__(scene, title, lead, items, index=None)
        self._seat_ink = scene.seat_ink
        self._lines = scene.presenter.lines(scene.view, max(since, scene.view.logged - _RECAP_LINES))

    def rows(self, width: int, height: int) -> list[Row]:
        rows = super().rows(width, height)
        recap = log_rows.highlights(self._lines, width, height - len(rows) - 2, self._seat_ink)
        return [*rows, BLANK, rule("What has happened", width), *recap] if recap else rows


class Curtain(Recapping):
    """It hides only the cards: the map and the log stay in view."""

    def __init__(self, scene: "PlayScene", seat: str, since: int) -> None:
        name, key = seat.title(), scene.keys.shown("proceed")
        lead = [(f"{name}: press {key}.", HEADING), ("The other player should look away.", FAINT)]
        super().__init__(
            scene,
            "Hand-over",
            lead,
            [Item(f"I am the {name} player", scene.lift_curtain, key, action="proceed")],
            since,
        )

    def act(self, action: str) -> bool:
        # Enter is what a player is most likely to be pressing as his turn ends.
        return action in ("accept", "next", "previous") or super().act(action)

    def hints(self) -> list[Hint]:
        return [("proceed", "take the keyboard")]


class Window(Prompt):
    """A chance to play from the hand. It opens whatever the hand holds, so passing gives nothing away."""

    def __init__(self, scene: "PlayScene", decision: Decision) -> None:
        keys, secret = scene.keys, scene.presenter.secret
        items = [
            Item(f"No {secret}", partial(scene.answer, scene.presenter.decline), keys.shown("no"), action="no"),
            Item(
                f"Look at my {secret}s, once the other player has looked away",
                scene.lift_curtain,
                keys.shown("hand"),
                action="hand",
            ),
        ]
        lead = [(decision.public_prompt, STRONG), *paragraphs(decision.details)]
        super().__init__(scene, f"{decision.seat.title()} › A {secret}?", lead, items)

    def hints(self) -> list[Hint]:
        return [("no", self.listing.items[0].label.lower()), ("orders", "standing orders")]


class Waiting(Recapping):
    def __init__(self, scene: "PlayScene", decision: Decision) -> None:
        session, keys = scene.session, scene.keys
        lead = [(f"The {session.players[decision.seat]} bot is playing.", TEXT)]
        if session.trouble:
            lead = [(f"{session.trouble} {keys.shown('seats')} gives its seat to another player.", WARNING)]
        label = "Try again" if session.trouble else "Next move"
        items = [Item(label, session.hurry, keys.shown("proceed"), action="proceed")]
        super().__init__(scene, decision.seat.title(), lead, items, scene.news_since or 0)

    def hints(self) -> list[Hint]:
        return [("proceed", "next move"), ("faster", "faster"), ("slower", "slower"), ("seats", "seats")]


class Outcome(Prompt):
    def __init__(self, scene: "PlayScene") -> None:
        result = scene.view.result
        assert result is not None
        verdict = "A draw" if result.draw else f"{' and '.join(map(str.title, result.winners))} victory"
        choices = {
            "victory": "The score",
            "review": "Replay the game",
            "report": "Export a report",
            "menu": "Back to the menu",
            "quit": "Quit",
        }
        offered = filter(scene.can, choices)
        items = [Item(choices[id], partial(scene.act, id), str(key)) for key, id in enumerate(offered, 1)]
        reason = result.reason.removeprefix(f"{verdict}. ")
        super().__init__(scene, "Game over", [(verdict.upper(), HEADING), (reason, STRONG)], items)

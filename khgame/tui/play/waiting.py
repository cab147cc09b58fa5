"""Prompts that put no decision in view: the hand-over, a covered window, a bot's turn, the result."""

from functools import partial
from typing import TYPE_CHECKING

from khgame.engine.decision import Decision
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import BLANK, FAINT, HEADING, STRONG, TEXT, WARNING, Row, rule
from khgame.tui.play.news import News
from khgame.tui.play.prompt import Paragraph, Prompt, paragraphs
from khgame.tui.play.seating import the_others

if TYPE_CHECKING:
    from khgame.tui.play.play_scene import PlayScene


class Recapping(Prompt):
    """A prompt with the latest lines of the log beneath it."""

    tall = recaps = True

    def __init__(self, scene: "PlayScene", title: str, lead: list[Paragraph], items: list[Item], since: int) -> None:
        super().__init__(scene, title, lead, items, index=None)
        self._presenter = scene.presenter
        lines = scene.presenter.lines(scene.view, scene.presenter.recent(scene.view, since))
        self._news = News(lines).for_seat(scene.seat)

    def rows(self, width: int, height: int) -> list[Row]:
        rows = super().rows(width, height)
        recap = self._presenter.news_rows(self._news, width, height - len(rows) - 2)
        return [*rows, BLANK, rule("What has happened", width), *recap] if recap else rows


class HandOver(Recapping):
    """It hides only the hand: the map and the log stay in view."""

    def __init__(self, scene: "PlayScene", seat: str) -> None:
        name, key = seat.title(), scene.keys.shown("proceed")
        lead = [
            (f"{name}: press {key}.", HEADING),
            (f"{the_others(scene.match.people).capitalize()} should look away.", FAINT),
        ]
        super().__init__(
            scene,
            "Hand-over",
            lead,
            [Item(f"I am the {name} player", scene.take_keyboard, key, action="proceed")],
            scene.match.seen(seat),
        )

    def act(self, action: str) -> bool:
        # Enter is what a player is most likely to be pressing as their turn ends.
        return action in ("accept", "next", "previous") or super().act(action)

    def hints(self) -> list[Hint]:
        return [("proceed", "take the keyboard")]


class Window(Prompt):
    """A chance to play from the hand. It opens whatever the hand holds, so passing gives nothing away."""

    def __init__(self, scene: "PlayScene", decision: Decision) -> None:
        keys, secret = scene.keys, scene.presenter.secret
        items = [
            Item(f"No {secret}", partial(scene.answer, scene.match.rules.decline), keys.shown("no"), action="no"),
            Item(
                f"Look at my {secret}s, once nobody else is looking",
                scene.take_keyboard,
                keys.shown("hand"),
                action="hand",
            ),
        ]
        lead = [(decision.public_prompt, STRONG), *paragraphs(decision.details)]
        super().__init__(scene, f"{decision.seat.title()} › A {secret}?", lead, items)

    def hints(self) -> list[Hint]:
        return [("no", self.listing.items[0].label.lower()), ("orders", "standing orders")]


class BotTurn(Recapping):
    def __init__(self, scene: "PlayScene", decision: Decision) -> None:
        match, keys = scene.match, scene.keys
        lead = [(f"The {match.players[decision.seat]} bot is playing.", TEXT)]
        if trouble := match.bots.trouble:
            report = f" A report, with any hands, is in {match.bots.report.parent}." if match.bots.report else ""
            lead = [(f"{trouble}{report} {keys.shown('seats')} gives its seat to another player.", WARNING)]
        if output := match.bots.output(match.players[decision.seat], decision.seat):
            lead.append((f"Its output, which may show its secrets, is in {output}", FAINT))
        items = [Item("Try again" if trouble else "Next move", match.hurry, keys.shown("proceed"), action="proceed")]
        super().__init__(scene, decision.seat.title(), lead, items, scene.news_since or 0)

    def hints(self) -> list[Hint]:
        return [("proceed", "next move"), ("faster", "faster"), ("slower", "slower"), ("seats", "seats")]


class Outcome(Prompt):
    def __init__(self, scene: "PlayScene") -> None:
        from khgame.tui.review.panels import aftermath

        result = scene.view.result
        assert result is not None
        verdict = result.verdict
        ranked = (
            sorted(result.ranks.items(), key=lambda pair: pair[1])
            if 2 < len(result.ranks) > len(result.winners)
            else []
        )
        places = [(f"{rank}. {seat.title()}", scene.presenter.ink(seat)) for seat, rank in ranked if result.winners]
        episode = scene.match.rules.next_episode(scene.game.state)
        choices = {
            **({"next_episode": episode.label} if episode else {}),
            **scene.presenter.result_sheets(scene.view),
            "victory": "The score",
            "analysis": "Review the game",
            "review": "Replay the game",
            "report": "Export a report",
            "rematch": "Rematch, sides swapped",
            "history": "What really happened",
            "menu": "Back to the menu",
            "quit": "Quit",
        }
        offered = filter(scene.can, choices)
        items = [Item(choices[id], partial(scene.act, id), str(key % 10)) for key, id in enumerate(offered, 1)]
        reason = result.reason.removeprefix(f"{verdict}. ")
        story = [(text, TEXT) for text in (*scene.after_result(), *scene.presenter.aftermath(scene.view))]
        story += [(f"In history: {told}", FAINT) for told in filter(None, [aftermath(scene.view)])]
        self.tall = bool(story)
        super().__init__(scene, "Game over", [(verdict.upper(), HEADING), (reason, STRONG), *places, *story], items)

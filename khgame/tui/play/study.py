"""What a replay offers beyond stepping: the review and its turning points, a hint, and playing on from here."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from khgame.bots.pool import BotPool
from khgame.engine.decision import Decision
from khgame.engine.errors import IllegalChoice
from khgame.engine.log import last_place
from khgame.engine.record import branching
from khgame.match.match import HUMAN, STAND_IN
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu
from khgame.tui.kit.text import STRONG, TEXT, Row, indented, rule
from khgame.tui.play.seating import choice_of, players

if TYPE_CHECKING:
    from khgame.review.findings import Review, TurningPoint
    from khgame.tui.play.replay_scene import ReplayScene

HINT_BOT = "marshal"


class Study:
    def __init__(self, scene: "ReplayScene", known: tuple[str, ...]) -> None:
        """`known` are the seats whose secrets may be shown."""
        self._scene, self._known = scene, known
        self._review: Review | None = None
        #: Who can take a seat of a new game; and where a hint is thought out, if not in a pool of its own.
        self.sitters = players()
        self.pool: BotPool | None = None
        self._own_pool = BotPool()
        self._thought: asyncio.Future[str] | None = None
        #: The position that it is about, a title, and its paragraphs.
        self._note: tuple[int, str, list[str]] | None = None
        self._point: TurningPoint | None = None

    def actions(self) -> dict[str, Callable[[], object]]:
        return {
            **dict.fromkeys(("analysis", "show_review"), partial(self._with_review, self._show)),
            "earlier_point": partial(self._with_review, partial(self._step, -1)),
            "later_point": partial(self._with_review, partial(self._step, 1)),
            "replay_hint": self._hint,
            "play_on": self._offer_play,
        }

    def close(self) -> None:
        if self._thought:
            self._thought.cancel()
        self._own_pool.close()

    def rows(self, width: int) -> list[Row]:
        if self._note is None or self._note[0] != self._scene.index:
            return []
        _, title, paragraphs = self._note
        inks = (STRONG, *[TEXT] * len(paragraphs))
        told = (row for text, ink in zip(paragraphs, inks, strict=False) for row in indented(text, width, ink, 1))
        return [rule(title, width), *told]

    # The review.

    def _with_review(self, then: Callable[["Review"], object]) -> None:
        def keep(review: "Review") -> None:
            self._review = review
            then(review)

        if self._review:
            then(self._review)
        else:
            self._scene.with_review(self._scene.replay(), keep)

    def _show(self, review: "Review") -> None:
        from khgame.tui.review.panels import ReviewPanel

        scene, replay = self._scene, self._scene.replay()
        scene.panels.clear()
        scene.open(ReviewPanel(scene, review, scene.presenter, replay.view(replay.last), partial(self._go, review)))

    def _step(self, by: int, review: "Review") -> None:
        points, here = review.turning_points, self._scene.index
        if self._point and self._point.move == here:
            at = points.index(self._point)
            ahead = points[at + 1 :] if by > 0 else points[:at]
        else:
            ahead = tuple(each for each in points if (each.move - here) * by > 0 or (by > 0 and each.move == here))
        if ahead:
            self._go(review, ahead[0 if by > 0 else -1])
        else:
            self._scene.say(f"There is no {'later' if by > 0 else 'earlier'} turning point.")

    def _go(self, review: "Review", point: "TurningPoint") -> None:
        from khgame.review import wording

        scene, points = self._scene, review.turning_points
        scene.jump(point.move, point.move, point.seat)
        since = scene.view.logged
        if place := last_place(scene.replay().view(point.end).lines(since)):
            scene.look_at(place)
        title = f"Turning point {points.index(point) + 1} of {len(points)}"
        self._point, self._note = point, (point.move, title, [wording.heading(point), *wording.details(point)])

    # A hint.

    def _hint(self) -> None:
        scene, replay = self._scene, self._scene.replay()
        game, index = replay.game_at(scene.index), scene.index
        known = [each for each in game.pending if each.seat in self._known]
        if not known:
            raise IllegalChoice(
                "Nobody decides here." if game.result else "The seat that decides here keeps its secrets from you."
            )
        mover = replay.movers()[index + 1] if index < replay.last else scene.seat
        decision = next((each for each in known if each.seat == mover), known[0])
        played = replay.choices()[index + 1] if index < replay.last and decision.seat == mover else None
        if self._thought:
            self._thought.cancel()
        scene.jump(index, index, decision.seat)
        for point in self._review.turning_points if self._review else ():
            if point.mistake and (point.move, point.seat) == (index, decision.seat):
                asked = f"{decision.seat.title()} was asked: {decision.prompt}"
                told = [f"The {HINT_BOT} would choose: {point.better}", asked, f"Played: {point.played}"]
                self._note = index, "Hint", told
                return
        self._note = index, "Hint", [f"The {HINT_BOT} is thinking…"]
        # A seed of its own gives a bot that has no plan from another position.
        pool, seed = self.pool or self._own_pool, index
        self._thought = asyncio.wrap_future(pool.ask(game, HINT_BOT, decision.seat, seed))
        pool.release(seed)
        self._thought.add_done_callback(partial(self._tell, index, decision, played))

    def _tell(self, index: int, decision: Decision, played: str | None, thought: "asyncio.Future[str]") -> None:
        if thought.cancelled():
            return
        deed = self._scene.replay().rules.analysis.deed
        labels = {option.id: deed(option.label) for option in decision.options}
        told = [f"The {HINT_BOT} has no hint to give."]
        if thought.exception() is None:
            told = [f"The {HINT_BOT} would choose: {labels[thought.result()]}"]
        told += [f"{decision.seat.title()} was asked: {decision.prompt}"]
        told += [f"Played: {labels[played]}"] if played in labels and played else []
        self._note = index, "Hint", told
        self._scene.terminal.redraw()

    # Playing on.

    def _offer_play(self) -> None:
        scene, replay = self._scene, self._scene.replay()
        game = branching.branch(replay, scene.index, self._known)
        bot = next((each for each in replay.players.values() if each != HUMAN and each in self.sitters), STAND_IN)
        own = scene.seat if scene.seat in scene.own else next(iter(scene.own), scene.seat)
        holders = {seat: HUMAN if seat == own else bot for seat in replay.seats}

        def begin() -> None:
            game.players = dict(holders)
            scene.begin(game)
            scene.panels.clear()

        def items() -> list[Item]:
            seats = (
                choice_of(scene, seat.title(), each, self.sitters, partial(holders.__setitem__, seat))
                for seat, each in holders.items()
            )
            return [Item("Start", begin), *seats]

        scene.panels.clear()
        scene.open(Menu("Play on from here", items, lead="A new game, with new dice. This one is kept.", stay=True))

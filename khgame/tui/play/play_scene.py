"""A game being played: it puts each decision to the right person, and keeps each hand from the other."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.match.session import Session
from khgame.tui.kit.actions import BY_ID, GAME_SCOPES
from khgame.tui.kit.config import PACES, Mode
from khgame.tui.kit.geometry import Offset
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint, Reader
from khgame.tui.kit.scene import Terminal
from khgame.tui.kit.text import FAINT, STRONG, Ink, Row, Span, indented, rule
from khgame.tui.play import dialogs, waiting
from khgame.tui.play.hints import Adviser
from khgame.tui.play.hotseat import HotSeat, TypeAhead
from khgame.tui.play.position_scene import PositionScene
from khgame.tui.play.prompt import Prompt, suggestions
from khgame.tui.play.replay_scene import ReplayScene

#: In a shorter column than this, the prompt leaves nothing to the inspector that it could use itself.
_ROOM_FOR_BOTH = 28
#: Keys that only look. They cannot answer for anybody, so they need no guard against a double tap.
_HARMLESS = frozenset({"up", "down", "left", "right", "quit", "next", "previous"})


class PlayScene(PositionScene):
    def __init__(self, terminal: Terminal, session: Session, mode: Mode, guided: bool = False) -> None:
        self.session = session
        self.hotseat = HotSeat(mode)
        super().__init__(terminal, session.view(None), self.seat)
        self.guided = guided
        self._type_ahead = TypeAhead()
        self._decider: str | None = None
        self._lesson: str | None = None
        self._adviser = Adviser(self)
        #: How much of the log there was when each seat last played with its cards in view.
        self._seen: dict[str, int] = {}
        #: How deep undo was before each answer, since one key may make many choices.
        self._depths: list[int] = []
        self.prompt = Prompt(self, "", ())

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        self.session.on_change = self._moved_elsewhere
        self.session.autosave.on_change = lambda: loop.call_soon_threadsafe(self.terminal.redraw)
        self.session.carry_on()
        self.changed()

    def pause(self) -> None:
        self.session.halt()
        self.hotseat.cover()

    def close(self) -> None:
        self._adviser.drop()
        self.session.close()

    # Following the game.

    @property
    def seat(self) -> str:
        mine, decision = self.session.mine, self.session.decision
        if len(mine) == 1 or decision is None:
            return (mine or self.session.seats)[0]
        return decision.seat

    @property
    def asked(self) -> Decision | None:
        """The decision, if it is for somebody at this terminal."""
        decision = self.session.decision
        return decision if decision and decision.seat in self.session.mine else None

    def _moved_elsewhere(self) -> None:
        news = self.session.view(self.hotseat.showing).lines(self.view.logged)
        if places := [line.place for line in news if line.place]:
            self.look_at(places[-1])
        self.changed()
        self.terminal.redraw()

    def changed(self) -> None:
        """The game has moved on, or back."""
        self._adviser.drop()
        session, hotseat = self.session, self.hotseat
        showing = hotseat.showing
        while (decision := self.asked) and (option := self._automatic(decision)):
            hotseat.follow(decision, session.mine)
            session.choose(option)
        decision = session.decision
        hotseat.follow(decision, session.mine)
        if hotseat.showing != showing and hotseat.secretive(session.mine):
            self.panels.clear()
        decider = decision.seat if decision else None
        handed_over = decider != self._decider and self._decider is not None and hotseat.mode != "open"
        self._decider = decider
        self.ask()
        if handed_over and (self.asked or decision is None):
            self._type_ahead.hand_over(self.terminal.now())
            if hotseat.secretive(session.mine):
                self.prompt.unmark()

    def _automatic(self, decision: Decision) -> str | None:
        window = self.presenter.is_window(decision)
        # With nobody to hide it from, there is no point in asking a player who has no card to play.
        if window and len(decision.ids) == 1 and not self.hotseat.secretive(self.session.mine):
            return decision.ids[0]
        return self.presenter.standing_order(decision, partial(self.session.resample, None))

    def ask(self) -> None:
        """Make the view and the prompt for whoever may now see them."""
        session, decision = self.session, self.session.decision
        self.view = view = session.view(self.hotseat.showing)
        self._lesson = None
        self.own_zoom()
        if place := self.presenter.action_at(view):
            self.look_at(place)
        if decision is None:
            self.prompt = waiting.Outcome(self)
        elif not self.asked:
            self.prompt = self.waiting(decision)
        elif not self.hotseat.curtained(decision):
            if decision.place:
                self.look_at(decision.place)
            self.prompt = self.presenter.prompt(self, decision)
        elif self.presenter.is_window(decision) and self.hotseat.mode != "strict":
            self.prompt = waiting.Window(self, decision)
        else:
            self.prompt = waiting.Curtain(self, decision.seat, self._seen.get(decision.seat, 0))
        if self.guided and decision and self.asked and not self.hotseat.curtained(decision):
            lesson = self.presenter.lesson(decision, view)
            self._lesson = lesson and lesson.format_map({id: f"[{self.keys.shown(id)}]" for id in BY_ID})
            self.guided = lesson is not None

    def waiting(self, decision: Decision) -> Prompt:
        """What stands in the prompt's place while somebody elsewhere decides."""
        return waiting.Waiting(self, decision)

    def lift_curtain(self) -> None:
        if decision := self.asked:
            self.hotseat.lift(decision.seat)
            self.look_at(self.presenter.focus(self.view, decision.seat))
            self.ask()

    # The desk that prompts work at.

    def answer(self, *options: str, warning: str | None = None) -> None:
        if warning:
            self.confirm("Are you sure?", warning, "Yes, go ahead", partial(self.answer, *options))
            return
        seat = self._begin_answer()
        for option in options:
            while (decision := self.asked) and decision.seat != seat and (order := self._automatic(decision)):
                self.session.choose(order)
            if not decision or decision.seat != seat or option not in decision.ids:
                break
            self.session.choose(option)
        self.changed()

    def accept_suggestions(self, kinds: Collection[str]) -> None:
        if decision := self.asked:
            self._begin_answer()
            for option in suggestions(decision.seat, kinds, lambda: self.session.decision):
                self.session.choose(option.id)
            self.changed()

    def _begin_answer(self) -> str:
        assert self._decider is not None
        self.panels.clear()
        self.news_since = self.view.logged
        depth = self.session.undo_depth
        self._depths = [*(earlier for earlier in self._depths if earlier < depth), depth]
        if self.hotseat.showing == self._decider:
            self._seen[self._decider] = self.view.logged
        return self._decider

    def resample(self) -> Game:
        return self.session.resample(self.hotseat.showing)

    def replay(self) -> Replay:
        return self.session.replay()

    @property
    def path(self) -> Path:
        return self.session.autosave.path

    @property
    def unfinished(self) -> Path | None:
        return self.path if self.session.decision and not self.session.autosave.problem else None

    # Drawing.

    def banner(self, roomy: bool) -> Row:
        decision, problem = self.session.decision, self.session.autosave.problem
        saved = Span(" NOT SAVED ", Ink("white", "danger", True), "action:name_save")
        if not problem:
            saved = Span(" saved " if roomy else "", Ink("faint", "bar"))
        if decision is None:
            return Span(" GAME OVER ", Ink("black", "tag", True)), saved
        words = f" {decision.seat.upper()} {'to act' if self.asked else 'thinks'} "
        return Span(words, Ink("white", self.presenter.colour(decision.seat), True)), saved

    def prompt_rows(self, width: int, height: int) -> list[Row]:
        prompt, decision = self.prompt, self.session.decision
        ink = self.seat_ink(decision.seat if decision else None)
        title = rule((Span(prompt.title, Ink(ink.fore, bold=True) if decision else STRONG),), width, ink=ink)
        if height <= 2:
            return [title, (Span(f" {prompt.brief()}"),)][-height:]
        problem = self.save_problem()
        alarm = indented(problem, width, Ink("warning"), 1)[: height // 4] if problem else []
        room = height - 1 - len(alarm)
        return [title, *alarm, *prompt.rows(width, room if prompt.tall or height < _ROOM_FOR_BOTH else room - 7)]

    def save_problem(self) -> str | None:
        problem = self.session.autosave.problem
        return problem and f"{self.keys.shown('name_save')} saves elsewhere. {problem}"

    def log_rows(self, width: int, height: int) -> list[Row]:
        if self._lesson is None:
            return super().log_rows(width, height)
        note = (Span(f"{self.keys.shown('palette')}guide hides it", FAINT, "action:guide"),)
        return [rule("Guide", width, note, Ink("gold")), *indented(self._lesson, width - 1, Ink("bright"), 1)]

    def hints(self) -> list[Hint]:
        readable = bool(self.view.seat or (self.asked and not self.hotseat.curtained(self.asked)))
        undo = [("undo", "undo")] if self.session.can_undo else []
        more = [("question", "read all")] if self.prompt.cut else []
        return [*more, *self.prompt.hints(), *undo, *[("hand", "hand")] * readable]

    def marks(self) -> Marks:
        return self.prompt.marks()

    def about(self, place: str) -> list[str]:
        return self.prompt.about(place)

    def wants_news(self) -> bool:
        return not self.prompt.recaps

    def topic(self) -> str:
        return self.session.decision.topic if self.session.decision else ""

    # Keys and the mouse.

    @property
    def scopes(self) -> Sequence[str]:
        own = [self.prompt.scope] if self.prompt.scope and not self.panel else []
        return [*own, "play", "table", self.view.game, "any"]

    def help_scopes(self) -> Sequence[str]:
        return self.view.game, "march", *GAME_SCOPES.get(self.view.game, ()), "play", "table", "any"

    def _admits(self, key: str, time: float) -> bool:
        if self._type_ahead.admits(key, time):
            return True
        self.say("That came too soon to be meant for this question. Press it again if it was.")
        return False

    def _press(self, key: str, time: float) -> None:
        if self.panel or self.keys.action(key, self.scopes) in _HARMLESS or self._admits(key, time):
            super()._press(key, time)

    def act(self, action: str) -> None:
        if self.panel or not self.prompt.act(action):
            super().act(action)

    def pick(self, key: str) -> None:
        self.prompt.pick(key)

    def _click(self, target: str | None, at: Offset, right: bool, time: float) -> None:
        kind, _, value = (target or "").partition(":")
        if not self._admits("click", time):
            return
        if kind == "item" and not self.panel:
            self.prompt.choose(int(value))
        elif kind == "option" and not self.panel:
            if (decision := self.asked) and value in decision.ids and not self.hotseat.curtained(decision):
                self.answer(value)
            else:
                self.do_hand()
        elif kind == "key" and not self.panel:
            self.prompt.pick(value)
        else:
            super()._click(target, at, right, time)

    def hover(self, target: str | None, at: Offset) -> None:
        super().hover(target, at)
        kind, _, value = (target or "").partition(":")
        if kind == "item" and not self.panel:
            self.prompt.hover(int(value))
        elif kind == "option" and not self.panel:
            self.prompt.mark(value)

    def wheel(self, at: Offset, by: Offset) -> None:
        if not self.panel and self.layout and self.layout.side.contains(*at):
            self.prompt.listing.move(by.y, around=False)
        else:
            super().wheel(at, by)

    def glance(self, place: str | None) -> None:
        super().glance(place)
        self.prompt.glance(place)

    def go_to(self, place: str) -> None:
        super().go_to(place)
        self.prompt.point(place)

    def tap(self, place: str) -> None:
        super().go_to(place)
        self.prompt.tap(place)

    # Actions.

    def can(self, action: str) -> bool:
        over = self.session.decision is None and action in ("resign", "hint", "orders", "undo", "take_back")
        return super().can(action) and not over

    def do_back(self) -> None:
        if self.step_back():
            return
        if self.session.can_undo:
            self.do_undo()
        elif self.hotseat.showing and self.hotseat.secretive(self.session.mine):
            self.hotseat.cover()
            self.ask()

    def do_hand(self) -> None:
        decision = self.asked
        if self.hotseat.showing is not None:
            super().do_hand()
        elif decision is None or self.hotseat.curtained(decision):
            self.say("No hand may be shown just now.")
        else:
            self.show("hand", partial(dialogs.look_at_hand, self, decision.seat))

    def settle(self) -> None:
        super().settle()
        # A look at the cards in the middle of a public decision lasts only while its panel is open.
        if self.hotseat.showing and not self.panel and (decision := self.asked):
            self.hotseat.follow(decision, self.session.mine)
            if self.hotseat.showing is None:
                self.ask()

    def do_undo(self) -> None:
        if self.session.can_undo:
            depth = self.session.undo_depth
            earlier = max((each for each in self._depths if each < depth), default=depth - 1)
            self.rewound(partial(self.session.undo, depth - earlier))
        else:
            self.do_take_back()

    def rewound(self, go_back: Callable[[], None]) -> None:
        go_back()
        # Whatever was passed by itself on the way here is passed again on the way back.
        while (decision := self.asked) and self.session.can_undo and self._automatic(decision):
            self.session.undo()
        self.panels.clear()
        self.news_since = None
        self.changed()

    def do_take_back(self) -> None:
        self.show("undo", partial(dialogs.take_back, self))

    def do_question(self) -> None:
        self.show("question", lambda: Reader(self.prompt.title, {"": self.prompt.in_full}))

    def do_hint(self) -> None:
        self._adviser.ask()

    def do_orders(self) -> None:
        if self.seat in self.session.mine:
            self.show("orders", partial(self.presenter.orders, self.seat, self.view))

    def do_seats(self) -> None:
        self.show("seats", partial(dialogs.seats, self))

    def do_name_save(self) -> None:
        self.show("name_save", partial(dialogs.name_save, self))

    def do_resign(self) -> None:
        self.show("resign", partial(dialogs.resign, self))

    def do_quit(self) -> None:
        dialogs.before_leaving(self, super().do_quit)

    def do_menu(self) -> None:
        dialogs.before_leaving(self, super().do_menu)

    def do_review(self) -> None:
        self.terminal.visit(ReplayScene(self.terminal, self.replay(), self.path))

    def do_guide(self) -> None:
        self.guided = not self.guided
        self.ask()

    def do_proceed(self) -> None:
        self.session.hurry()

    def _change_pace(self, by: int) -> None:
        paces = list(PACES)
        self.session.pace = paces[min(max(paces.index(self.session.pace) + by, 0), len(paces) - 1)]
        if by > 0:
            self.session.hurry()
        self.say(f"Bots' pace: {self.session.pace}")

    def do_faster(self) -> None:
        self._change_pace(1)

    def do_slower(self) -> None:
        self._change_pace(-1)

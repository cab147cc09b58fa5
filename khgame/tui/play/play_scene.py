"""A game being played: it puts each decision to the right person, and keeps each hand from the others."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.engine.log import last_place
from khgame.engine.match_settings import StandingOrder
from khgame.engine.record import branching
from khgame.engine.record.replay import Replay
from khgame.match.client import Client, Script
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.scene import Focus, Terminal
from khgame.tui.kit.text import KEY, STRONG, Ink, Row, Span, indented, rule
from khgame.tui.play import commands, waiting
from khgame.tui.play.great_events import GreatEvents
from khgame.tui.play.guide import Guide
from khgame.tui.play.hints import Hints
from khgame.tui.play.hotseat import HotSeat, TypeAhead
from khgame.tui.play.position_scene import PositionScene
from khgame.tui.play.prompt import Prompt, suggestions
from khgame.tui.play.prompt_focus import PromptFocus

#: In a shorter column than this, the prompt leaves nothing to the inspector that it could use itself.
_ROOM_FOR_BOTH = 28
_ROOM_FOR_GUIDE = 18
#: Keys that only look. They cannot answer for anybody, so they need no guard against a double tap.
_HARMLESS = frozenset({"up", "down", "left", "right", "quit", "next", "previous"})
_ONLY_IN_PLAY = frozenset({"resign", "hint", "orders", "undo", "take_back"})
TOO_SOON = "That came too soon to be meant for this question. Press it again if it was."


class PlayScene(PositionScene):
    def __init__(self, terminal: Terminal, client: Client, guided: bool = False) -> None:
        self.client, self.match = client, client.match
        self.hotseat = HotSeat(client)
        super().__init__(terminal, client.view(None), self.seat)
        self.guide = Guide(self.presenter, self.keys, guided)
        self.hint = Hints(self)
        self._type_ahead = TypeAhead()
        self._decider: str | None = None
        #: The version of the match that is on the screen, and the question that the prompt puts, if it puts one.
        self._version = -1
        self.question: tuple[str, int] | None = None
        self._held_keys: dict[str, tuple[str, dict[str, str]]] = {}
        self.set_prompt(Prompt(self, "", ()))
        self.actions |= commands.table(self)
        if len(client.mine) == 1 or (client.mine and not client.alone):
            self.news_since = min(map(self.match.seen, client.mine))
        self.events = GreatEvents(self.match.rules, self.view.logged if self.news_since is None else self.news_since)

    def start(self) -> None:
        self.client.on_change = self.terminal.redraw
        if self.client.owns_match:
            loop = asyncio.get_running_loop()
            self.match.autosave.on_change = lambda: loop.call_soon_threadsafe(self.terminal.redraw)
            self.match.autosave.schedule = loop.call_soon
            self.match.resume(self.client)
        self.changed()

    def pause(self) -> None:
        if self.client.owns_match:
            self.match.bots.halt()
        self.hotseat.cover()

    def close(self) -> None:
        super().close()
        self.hint.drop()
        if len(self.client.mine) == 1:
            self.match.saw(self.client.mine[0], self.view.logged)
        self.client.close()

    # What the terminal asks.

    def wait_for_disk(self) -> None:
        self.match.autosave.keep_up()

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def unsaved(self) -> str | None:
        return self.match.autosave.problem

    @property
    def restarts(self) -> int:
        return self.match.restarts

    def start_recording(self, note: Callable[..., object]) -> dict[str, Any]:
        self.match.on_bot_choice = note
        pace, showing = self.match.bots.pace, self.hotseat.showing
        return {"table": self.match.mode, "showing": showing, "guided": self.guide.on, "pace": pace}

    @property
    def path(self) -> Path:
        return self.match.autosave.path

    @property
    def unfinished(self) -> Path | None:
        return self.path if self.decision and not self.unsaved else None

    # Following the game.

    @property
    def asked(self) -> Decision | None:
        """The decision for somebody at this terminal."""
        return self.client.asked

    @property
    def decision(self) -> Decision | None:
        """That, or else the first that the game is waiting on."""
        return self.asked or self.match.game.decision

    @property
    def in_view(self) -> Decision | None:
        """The decision for somebody here, if it is not hidden until they take the keyboard."""
        decision = self.asked
        return decision if decision and not self.hotseat.hides(decision) else None

    @property
    def seat(self) -> str:
        mine, decision = self.client.mine, self.decision
        if decision is None or (mine and decision.seat not in mine):
            return (mine or self.match.seats)[0]
        return decision.seat

    def _present_question(self) -> tuple[str, int] | None:
        decision = self.asked
        return (decision.seat, self.match.questions[decision.seat]) if decision else None

    def catch_up(self) -> None:
        if self._version == self.match.version:
            return
        if self.question and self.question == self._present_question():
            # Others have answered beside this player, whose prompt must stay as it is.
            self._version, self.view = self.match.version, self.client.view(self.hotseat.showing)
        else:
            self.moved_elsewhere()

    def moved_elsewhere(self) -> None:
        view = self.client.view(self.hotseat.showing)
        news = view.lines(self.view.logged)
        # An undo can shorten the log. One that leaves it alone took back a secret, and must not show.
        self.news_since = min(self.view.logged if self.news_since is None else self.news_since, view.logged)
        if place := last_place(news):
            self.look_at(place)
        self.changed()

    def changed(self) -> None:
        """The game has moved on, or back."""
        self.hint.drop()
        self.client.run_scripts()
        hotseat, showing, decision = self.hotseat, self.hotseat.showing, self.decision
        hotseat.follow()
        if hotseat.showing != showing and hotseat.secretive:
            self.panels.clear()
        decider = decision.seat if decision else None
        handed_over = decider != self._decider and self._decider is not None and hotseat.mode != "open"
        self._decider = decider
        self.ask()
        # A sealed answer that ends its round is past undoing, so a doubled key must not make the next one too.
        if (handed_over and (self.asked or decision is None)) or (self.asked and self.asked.sealed):
            self._type_ahead.hand_over(self.terminal.now())
            if handed_over and hotseat.secretive:
                self.prompt.unmark()

    def ask(self) -> None:
        """Make the view and the prompt for whoever may now see them."""
        decision = self.decision
        self.view = view = self.client.view(self.hotseat.showing)
        self.events.follow(view, self.terminal.now())
        self._version = self.match.version
        self.question = self._present_question()
        self.map.restore_zoom()
        if place := self.presenter.action_at(view):
            self.look_at(place)
        if decision is None:
            self.set_prompt(waiting.Outcome(self))
        elif not self.asked:
            self.set_prompt(self.waiting(decision))
        elif not self.hotseat.hides(decision):
            if decision.place:
                self.look_at(decision.place)
            self.set_prompt(self.presenter.prompt(self, decision))
        elif decision.kind in self.match.rules.windows and self.hotseat.mode != "strict":
            self.set_prompt(waiting.Window(self, decision))
        else:
            self.set_prompt(waiting.HandOver(self, decision.seat))
        self.guide.teach(self.in_view, view)

    def set_prompt(self, prompt: Prompt) -> None:
        prompt.make_safe()
        self.prompt, self._prompt_focus = prompt, PromptFocus(prompt, bool(self.map))

    def waiting(self, decision: Decision) -> Prompt:
        """What stands in the prompt's place while somebody elsewhere decides."""
        return waiting.BotTurn(self, decision)

    def after_result(self) -> list[str]:
        """Anything more that the result screen has to say."""
        return []

    def take_keyboard(self) -> None:
        if decision := self.asked:
            self.hotseat.lift(decision.seat)
            self.look_at(self.presenter.focus(self.view, decision.seat))
            self.ask()

    def went_back(self) -> None:
        self.panels.clear()
        self.news_since = None
        self.changed()

    # What prompts ask.

    def answer(self, *options: str, warning: str | None = None, then: Script | None = None) -> None:
        if warning:
            self.confirm("Are you sure?", warning, "Yes, go ahead", partial(self.answer, *options, then=then))
        elif decision := self.asked:
            if then is not None:
                self.client.follow(decision.seat, then)
            self._play(decision.seat, options)

    def accept_suggestions(self, kinds: Collection[str]) -> None:
        if decision := self.asked:
            self._play(decision.seat, (each.id for each in suggestions(decision.seat, kinds, lambda: self.asked)))

    def _play(self, seat: str, options: Iterable[str]) -> None:
        self.panels.clear()
        self.news_since = self.view.logged
        for count, option in enumerate(options):
            decision = self.asked
            if not decision or decision.seat != seat or option not in decision.ids:
                break
            self.client.choose(seat, option, new_answer=not count)
        self.changed()

    def work_out(self, steps: Iterator[object]) -> None:
        version, finished = self._version, object()

        def step() -> None:
            if self._version == version and next(steps, finished) is not finished:
                self.terminal.after_frame(step)

        self.terminal.after_frame(step)

    def resample(self) -> Game:
        return self.client.resample(self.hotseat.showing)

    def replay(self) -> Replay:
        return self.client.replay()

    def place_name(self, place: str) -> str:
        return self.presenter.names.get(place, ("",))[0]

    def held_keys(self, decision: Decision) -> dict[str, str]:
        kind, held = self._held_keys.get(decision.seat, ("", {}))
        if kind != decision.kind or decision.private or held.keys().isdisjoint(decision.ids):
            self._held_keys[decision.seat] = decision.kind, {}
        return self._held_keys[decision.seat][1]

    def orders(self, seat: str) -> frozenset[StandingOrder]:
        return self.client.orders(seat)

    def set_orders(self, seat: str, orders: Iterable[StandingOrder]) -> None:
        self.client.set_orders(seat, orders)

    # Drawing.

    def blocks(self, size: Size) -> list[Block]:
        guide = self.guide.rows(size.width) if size.height >= _ROOM_FOR_GUIDE and not self.map.whole else []
        if not guide or len(guide) > size.height // 3:
            return super().blocks(size)
        above = size.height - len(guide)
        return [*super().blocks(Size(size.width, above)), Block(Region(0, above, size.width, len(guide)), guide)]

    def _map_rows(self, size: Size) -> list[Row]:
        return self.events.over(super()._map_rows(size), size.width)

    def banner(self, roomy: bool) -> Row:
        decision = self.decision
        saved = Span(" NOT SAVED ", Ink("white", "danger", True), "action:name_save")
        if not self.unsaved:
            saved = Span(" saved " if roomy else "", Ink("faint", "bar"))
        if decision is None:
            return Span(" GAME OVER ", Ink("black", "tag", True)), saved
        words = f" {decision.seat.upper()} {'to act' if self.asked else 'thinks'} "
        return Span(words, Ink("white", self.presenter.colour(decision.seat), True)), saved

    def prompt_rows(self, width: int, height: int) -> list[Row]:
        prompt, decision, typed = self.prompt, self.decision, self._prompt_focus.typed
        ink = self.presenter.ink(decision.seat if decision else None)
        heading = Span(prompt.title, Ink(ink.fore, bold=True) if decision else STRONG)
        title = rule((heading,), width, (Span(f"› {typed}_", KEY),) if typed else (), ink)
        if height <= 2:
            return [title, (Span(f" {prompt.brief()}"),)][-height:]
        problem = self.save_problem()
        alarm = indented(problem, width, Ink("warning"), 1)[: height // 4] if problem else []
        room = height - 1 - len(alarm)
        return [title, *alarm, *prompt.rows(width, room if prompt.tall or height < _ROOM_FOR_BOTH else room - 7)]

    def save_problem(self) -> str | None:
        return self.unsaved and f"{self.keys.shown('name_save')} saves elsewhere. {self.unsaved}"

    def hints(self) -> list[Hint]:
        more = [("question", "read all")] if self.prompt.cut else []
        if self._prompt_focus.typing:
            return [*more, *self._prompt_focus.hints()]
        readable = bool(self.view.seat or self.in_view) and self.can("hand")
        undo = [("undo", "undo")] if self.client.can_undo else []
        return [*more, *self._prompt_focus.hints(), *undo, *[("hand", "hand")] * readable]

    def marks(self) -> Marks:
        return self.prompt.marks()

    def about(self, place: str) -> list[str]:
        return self.prompt.about(place)

    def wants_news(self) -> bool:
        return not self.prompt.recaps

    def needs_map(self) -> bool:
        return self.prompt.on_map and self._prompt_focus.typing

    def topic(self) -> str:
        decision = self.decision
        return decision.topic if decision and (self.in_view or not decision.private) else ""

    # Keys and the mouse.

    def focus(self) -> Sequence[Focus]:
        return self.panels[-1:] or [self._prompt_focus, self.map]

    @property
    def scopes(self) -> Sequence[str]:
        own = [self.prompt.scope] if self.prompt.scope and not self.panel else []
        return [*own, "play", "look", self.view.game, "any"]

    def help_scopes(self) -> Sequence[str]:
        moving = ["march"] if self.map else []
        return self.view.game, *moving, *self.match.rules.info.scopes, "play", "look", "any"

    def can(self, action: str) -> bool:
        if action == "next_episode" and self.match.rules.next_episode(self.game.state) is None:
            return False
        if action == "rematch" and not branching.can_rematch(self.game):
            return False
        if action == "history" and not commands.has_history(self):
            return False
        return super().can(action) and not (action in _ONLY_IN_PLAY and self.match.game.result)

    def admits(self, key: str, time: float) -> bool:
        """Whether a key or a click can have been meant for the question that is now on the screen."""
        if self._type_ahead.admits(key, time):
            return True
        self.say(TOO_SOON)
        return False

    def _press(self, key: str, time: float) -> None:
        self.events.pressed(time)
        if self.panel or self.keys.action(key, self.scopes) in _HARMLESS or self.admits(key, time):
            super()._press(key, time)

    def _click(self, target: str | None, at: Offset, right: bool, time: float) -> None:
        kind, _, value = (target or "").partition(":")
        self.events.pressed(time)
        if not self.admits("click", time):
            return
        self._prompt_focus.leave_name()
        if self.panel or kind not in ("item", "option", "key"):
            super()._click(target, at, right, time)
        elif kind == "item":
            self.prompt.choose(int(value))
        elif kind == "key":
            self.prompt.pick(value)
        elif (decision := self.in_view) and value in decision.ids:
            self.answer(value)
        else:
            self.act("hand")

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

    def settle(self) -> None:
        super().settle()
        # A look at the hand in the middle of a public decision lasts only while its panel is open.
        if self.hotseat.showing and not self.panel and self.asked:
            self.hotseat.follow()
            if self.hotseat.showing is None:
                self.ask()

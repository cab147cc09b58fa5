"""The table as one connection sees it, whether it plays or watches."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from khgame.engine.decision import Decision
from khgame.engine.record.rewind import TurningPoint
from khgame.ssh.screens import chat
from khgame.ssh.screens.scene import LOOKING, RemoteScene
from khgame.ssh.state.hosted_match import Table
from khgame.ssh.state.records import Request
from khgame.ssh.state.seat import Sitting
from khgame.tui.kit.actions import ACTIONS
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Hint, Menu
from khgame.tui.kit.text import BLANK, FAINT, STRONG, TEXT, WARNING, Ink, Row, Span, indented
from khgame.tui.play import dialogs
from khgame.tui.play.play_scene import PlayScene
from khgame.tui.play.prompt import Prompt
from khgame.tui.play.replay_scene import ReplayScene
from khgame.tui.play.waiting import Recapping

if TYPE_CHECKING:
    from khgame.ssh.transport.terminal import RemoteTerminal

_WATCHING = LOOKING - {"hand"} | {"chat", "seats", "review", "question"}
_PLAYING = _WATCHING | {"hand", "proceed", "undo", "take_back", "hint", "orders", "faster", "slower", "guide", "resign"}
#: Keys that cannot answer a question, and so may be typed ahead of one.
_HARMLESS = LOOKING - {"back", "hand"} | {"chat", "seats", "question"}
_ROOM_FOR_BAR = 10


class SharedPlay(RemoteScene, PlayScene):
    table: Table

    def __init__(self, terminal: "RemoteTerminal", table: Table) -> None:
        self.table = table
        self.sitting = sitting = Sitting(table, terminal)
        self.allowed = _PLAYING if sitting.mine else _WATCHING
        self._version = table.version
        #: What the prompt was made from, besides the position.
        self._company: object = None
        self._question: object = None
        #: The player has moved the cursor while waiting, so the other side's moves leave it where it is.
        self.studying = self._keeping_still = False
        self._read = table.record.chat
        try:
            super().__init__(terminal, sitting, table.record.mode if len(sitting.mine) > 1 else "shared")
        except Exception:
            sitting.close()
            raise

    def start(self) -> None:
        self._question = None
        if not self.sitting.unseated:
            self.changed()

    # Following the table.

    def catch_up(self) -> None:
        if self.sitting.unseated:
            self.terminal.leave()
            self.terminal.scenes[-1].say(f"The host has removed game {self.table.number}, or changed its seats.")
        elif self._version != self.table.version:
            if self._decider in self.sitting.mine:
                # Whatever was being confirmed belongs to a question that has gone.
                self.panels = [panel for panel in self.panels if isinstance(panel, chat.Chat)]
            self._moved_elsewhere()
        elif self._company != self._present_company():
            # Somebody's coming or going must not disturb a march that is being plotted.
            if self.asked and self._question == (self._version, self._request):
                self._company = self._present_company()
            else:
                self.ask()

    def _moved_elsewhere(self) -> None:
        self._keeping_still = self.studying and not self.asked
        super()._moved_elsewhere()
        self._keeping_still = False

    def look_at(self, *places: str) -> None:
        if not self._keeping_still:
            super().look_at(*places)

    def go_to(self, place: str) -> None:
        super().go_to(place)
        self.studying = not self.asked

    def do_home(self) -> None:
        super().do_home()
        self.studying = False

    def _present_company(self) -> object:
        record = self.table.record
        return record.request, [chat.holder(self.table, place) for place in record.places.values()]

    @property
    def _request(self) -> Request | None:
        """A proposal to go back that waits for this player's answer."""
        request = self.table.record.request
        return request if request and self.sitting.mine and self.sitting.key not in request.agreed else None

    def _automatic(self, decision: Decision) -> str | None:
        if self._request:
            return None
        if self.sitting.alone:
            return super()._automatic(decision)
        # Passing at once for want of a card would tell the other player that there is none.
        return self.presenter.standing_order(decision, partial(self.session.resample, None))

    def ask(self) -> None:
        super().ask()
        self._version, self._company = self.table.version, self._present_company()
        self.studying = self.studying and not self.asked
        if request := self._request:
            self.prompt = _Consent(self, request)
        question = self._version, request
        if question != self._question and (self.asked or request or self.session.decision is None):
            self.terminal.typeahead.new_question()
        self._question = question

    def waiting(self, decision: Decision) -> Prompt:
        bot = self.table.record.places[decision.seat].kind == "bot"
        if bot and self.sitting.mine and not self.sitting.trouble:
            return super().waiting(decision)
        return _Waiting(self, decision)

    def answer(self, *options: str, warning: str | None = None) -> None:
        # A card in the hand can be clicked while a request has the prompt's place.
        if not self._request:
            super().answer(*options, warning=warning)

    def _admits(self, key: str, time: float) -> bool:
        if self.keys.action(key, self.scopes) in _HARMLESS or not (self.asked or self._request or self.view.result):
            return True
        if self.terminal.typeahead.admits(key, time):
            return super()._admits(key, time)
        self.say("That came too soon to be meant for this question. Press it again if it was.")
        return False

    # Drawing.

    def blocks(self, size: Size) -> list[Block]:
        if size.height < _ROOM_FOR_BAR:
            return super().blocks(size)
        said = self.table.record.chat
        if isinstance(self.panel, chat.Chat):
            self._read = said
        bar = chat.bar(self.sitting, self.keys.shown("chat"), said != self._read, size.width)
        above = Size(size.width, size.height - 1)
        return [*super().blocks(above), Block(Region(0, above.height, size.width, 1), [bar])]

    def banner(self, roomy: bool) -> Row:
        turn, saved = super().banner(roomy)
        return (turn, saved) if self.sitting.mine else (turn, Span(" watching ", Ink("faint", "bar")))

    def save_problem(self) -> str | None:
        return super().save_problem() and "The server cannot save this game. It tries again at each decision."

    def prompt_rows(self, width: int, height: int) -> list[Row]:
        request = self.table.record.request
        if request is None or self._request or height < _ROOM_FOR_BAR:
            return super().prompt_rows(width, height)
        note = indented(f"{self.table.hall.name(request.key)} has asked to go back.", width, WARNING, 1)
        return [*super().prompt_rows(width, height - len(note) - 1), BLANK, *note]

    def topic(self) -> str:
        decision = self.session.decision
        return "" if decision and decision.private and not self.asked else super().topic()

    # Actions.

    def do_chat(self) -> None:
        self.show("chat", partial(chat.Chat, self.sitting))

    def do_seats(self) -> None:
        table = self.table
        items = [
            Item(f"{seat.title()}: {' '.join(chat.holder(table, place))}", details=(place.who,) * (":" in place.who))
            for seat, place in table.record.places.items()
        ]
        items += [Item(f"Watching: {table.hall.name(each.key)}") for each in table.sittings if not each.mine]
        self.show("seats", lambda: Menu("At this table", lambda: items, wide=True))

    def do_take_back(self) -> None:
        self.show("undo", partial(dialogs.take_back, self, None if self.sitting.alone else self._propose))

    def _propose(self, point: TurningPoint, what: str) -> None:
        question = f"Go back to before: {what}\nThe other player must agree. Playing on withdraws the request."
        self.confirm("Ask to go back?", question, "Yes, ask", partial(self.sitting.propose, point, what))

    def do_review(self) -> None:
        self.terminal.visit(SharedReplay(self.terminal, self.sitting))

    def do_quit(self) -> None:
        self.terminal.stop()

    def do_menu(self) -> None:
        self.terminal.leave()


class _Waiting(Recapping):
    def __init__(self, scene: SharedPlay, decision: Decision) -> None:
        place = scene.table.record.places[decision.seat]
        name, where = chat.holder(scene.table, place)
        whereabouts = {
            "open": f"Nobody has taken the {decision.seat.title()} seat yet. It is offered in the lobby.",
            "bot": f"The {name} is playing.",
        }.get(place.kind, f"{name} {where}.")
        lead = [(whereabouts, TEXT), (decision.public_prompt, STRONG)]
        items = []
        if scene.sitting.mine and (trouble := scene.sitting.trouble):
            lead = [(trouble, WARNING)]
            items = [Item("Try again", scene.sitting.hurry, scene.keys.shown("proceed"), action="proceed")]
        elif scene.sitting.mine and where != "is here":
            lead.append(("You can leave: the game keeps.", FAINT))
        super().__init__(scene, f"Waiting for {decision.seat.title()}", lead, items, 0)
        self._scene = scene

    def rows(self, width: int, height: int) -> list[Row]:
        # For a player who is studying the map, the recap gives way to the inspector.
        return Prompt.rows(self, width, height) if self._scene.studying else super().rows(width, height)

    def hints(self) -> list[Hint]:
        return [("menu", "lobby")]


class _Consent(Prompt):
    def __init__(self, scene: SharedPlay, request: Request) -> None:
        table, keys = scene.table, scene.keys
        reply = partial(table.consent, scene.sitting.key, request)
        lead = [
            (f"{table.hall.name(request.key)} asks to go back to before: {request.what}", STRONG),
            ("It would be logged. The dice would be new and the deck reshuffled.", FAINT),
        ]
        items = [
            Item("Agree", partial(reply, True), keys.shown("yes"), action="yes"),
            Item("Refuse, and play on", partial(reply, False), keys.shown("no"), action="no"),
        ]
        super().__init__(scene, "Go back?", lead, items, index=None)


class SharedReplay(RemoteScene, ReplayScene):
    """A watcher sees no hand here either, and a player sees another's only once the game is over."""

    allowed = LOOKING | {"next"} | {action.id for action in ACTIONS if action.scope == "replay"}

    def __init__(self, terminal: "RemoteTerminal", sitting: Sitting) -> None:
        replay, mine = sitting.replay(), sitting.mine
        super().__init__(terminal, replay, Path())
        self._hands = replay.seats if mine and replay.result else mine if len(mine) == 1 else ()
        self._hand = next(iter(mine if self._hands else ()), None)
        self.view = replay.view(0, self._hand)

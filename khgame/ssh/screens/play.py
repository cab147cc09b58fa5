"""A hosted match as one connection sees it, whether it plays or watches."""

from functools import partial

from khgame.engine.decision import Decision
from khgame.engine.errors import KhgameError
from khgame.engine.log import last_place
from khgame.engine.record.rewind import RewindPoint
from khgame.engine.wording import listed
from khgame.match.client import Script
from khgame.match.match import Match
from khgame.ssh.screens import chat
from khgame.ssh.screens.new_game import HostedSetup
from khgame.ssh.screens.replay import HostedReplay, looking
from khgame.ssh.screens.scene import Remote, RemoteScene
from khgame.ssh.screens.wording import rating_line, terms
from khgame.ssh.state.hosted_match import HostedMatch
from khgame.ssh.state.records import Request
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Hint, Menu, Panel
from khgame.tui.kit.text import BLANK, FAINT, STRONG, TEXT, WARNING, Ink, Row, Span, indented
from khgame.tui.play import dialogs
from khgame.tui.play.play_scene import TOO_SOON, PlayScene
from khgame.tui.play.prompt import Prompt
from khgame.tui.play.seating import the_others
from khgame.tui.play.waiting import Recapping

_COMPANY = frozenset({"chat", "seats", "question"})
_PLAYING = frozenset(
    {"hand", "proceed", "undo", "take_back", "hint", "orders", "faster", "slower", "guide", "resign"}
    | {"next_episode", "rematch"}
)
_ROOM_FOR_BAR = 10
_UNRATES = " The game would no longer be rated."


class HostedPlay(RemoteScene, PlayScene):
    def __init__(self, terminal: Remote, hosted: HostedMatch) -> None:
        self.hosted = hosted
        client = hosted.connect(terminal.key)
        self._seats = client.mine
        #: What the prompt was made from, besides the position.
        self._present: object = None
        self._put: object = None
        self.claim_dialog: Panel | None = None
        #: The player has moved the cursor while waiting, so the others' moves leave it where it is.
        self.studying = self._keeping_still = False
        self._read = hosted.record.chat
        try:
            super().__init__(terminal, client)
        except Exception:
            client.close()
            hosted.disconnect(client)
            raise
        #: These cannot answer a question, and so may be typed ahead of one.
        self._harmless = looking(self.presenter) | _COMPANY
        self.allowed = (
            self._harmless | {"back", "review", "analysis", "history"} | (_PLAYING if client.mine else frozenset())
        )
        self.actions |= {"quit": terminal.stop, "menu": terminal.leave, "review": self._review}
        self.actions["analysis"] = partial(self._review, "analysis")
        self.actions["next_episode"] = self._next_episode
        self.actions["take_back"] = partial(self.show, "undo", self._take_back)
        self.actions |= {"rematch": self._rematch, "hint": self._hint}
        send = partial(hosted.chat, client.who) if client.mine else None
        talk = partial(chat.Chat, lambda: hosted.record.chat, send, hosted.limits.chat_length)
        self.add_panels(chat=talk, seats=self._seat_list)
        if self.match.plays_on:
            self.actions["resign"] = self._offer_to_leave

    def start(self) -> None:
        self._put = None
        if not self._unseated:
            super().start()
            # A player who comes back is shown where the last thing happened, unless the question has a place.
            place = self.news_since and last_place(self.view.lines(self.news_since))
            if place and not (self.decision and self.decision.place):
                self.look_at(place)

    def close(self) -> None:
        if self.hosted.closed:
            self.hint.drop()
            self.client.close()
        else:
            super().close()
        self.hosted.disconnect(self.client)

    @property
    def awaited(self) -> Match:
        return self.match

    # Following the match.

    @property
    def _unseated(self) -> bool:
        """The game has been removed, or its seats are no longer those that this was made for."""
        return self.hosted.closed or self.hosted.record.seats_of(self.client.who) != self._seats

    def catch_up(self) -> None:
        if self._unseated:
            hosted, notice = self.hosted, "The host has removed game {}, or changed its seats."
            if not hosted.closed and self.client.who in hosted.record.departed:
                notice = "Your time has run out in game {}, and a bot plays on."
            self._back_to_lobby(notice.format(hosted.number))
            return
        super().catch_up()
        if self._present != self._present_now():
            # Somebody's coming or going must not disturb an answer that is being put together.
            if self.asked and self._put == (self.question, self._request):
                self._present = self._present_now()
            else:
                self.ask()

    def _back_to_lobby(self, notice: str) -> None:
        self.terminal.leave()
        self.terminal.scenes[-1].say(notice)

    def moved_elsewhere(self) -> None:
        if self.question or self.panel is self.claim_dialog:
            # Whatever was being confirmed belongs to a question that has gone.
            self.panels = [panel for panel in self.panels if isinstance(panel, chat.Chat)]
        self._keeping_still = self.studying and not self.asked
        super().moved_elsewhere()
        self._keeping_still = False

    def look_at(self, *places: str) -> None:
        if not self._keeping_still:
            super().look_at(*places)

    def go_to(self, place: str) -> None:
        super().go_to(place)
        self.studying = not self.asked

    def go_home(self) -> None:
        super().go_home()
        self.studying = False

    def _present_now(self) -> object:
        hosted, games = self.hosted, self.hosted.games
        holders = [chat.holder(hosted, place) for place in hosted.record.places.values()]
        orders, recorded = list(map(self.client.orders, self.client.mine)), games.progress[hosted.number].recorded
        return hosted.record.request, holders, games.fallen(hosted.number), recorded, orders

    @property
    def _request(self) -> Request | None:
        """A proposal to go back that waits for this player's answer."""
        record = self.hosted.record
        return record.request if self.client.mine and record.awaits_consent(self.client.who) else None

    def ask(self) -> None:
        super().ask()
        self._present = self._present_now()
        self.studying = self.studying and not self.asked
        if request := self._request:
            self.set_prompt(_Consent(self, request))
        put = self.question, request
        if (put != self._put and (self.asked or request)) or (self.decision is None and self._put != "result"):
            self.terminal.typeahead.new_question()
        self._put = "result" if self.decision is None else put

    def after_result(self) -> list[str]:
        finished = self.hosted.games.results.of_game(self.hosted.number)
        return [rating_line(finished, self.hosted.players)] if finished and len(self.match.people) > 1 else []

    def waiting(self, decision: Decision) -> Prompt:
        bots = all(self.hosted.record.places[seat].kind == "bot" for seat in self.view.waiting)
        if bots and self.client.mine and not self.match.bots.trouble:
            return super().waiting(decision)
        return _Waiting(self, decision)

    def answer(self, *options: str, warning: str | None = None, then: Script | None = None) -> None:
        # A card in the hand can be clicked while a request has the prompt's place.
        if not self._request:
            super().answer(*options, warning=warning, then=then)

    def admits(self, key: str, time: float) -> bool:
        if self.keys.action(key, self.scopes) in self._harmless or not (
            self.asked or self._request or self.view.result
        ):
            return True
        if self.terminal.typeahead.admits(key, time):
            return super().admits(key, time)
        self.say(TOO_SOON)
        return False

    # Drawing.

    def blocks(self, size: Size) -> list[Block]:
        if size.height < _ROOM_FOR_BAR:
            return super().blocks(size)
        said = self.hosted.record.chat
        if isinstance(self.panel, chat.Chat):
            self._read = said
        bar = chat.bar(self.hosted, self.client, self.keys.shown("chat"), said != self._read, size.width)
        above = Size(size.width, size.height - 1)
        return [*super().blocks(above), Block(Region(0, above.height, size.width, 1), [bar])]

    def banner(self, roomy: bool) -> Row:
        turn, saved = super().banner(roomy)
        return (turn, saved) if self.client.mine else (turn, Span(" watching ", Ink("faint", "bar")))

    def save_problem(self) -> str | None:
        return super().save_problem() and "The server cannot save this game. It tries again at each decision."

    def prompt_rows(self, width: int, height: int) -> list[Row]:
        hosted, request = self.hosted, self.hosted.record.request
        text = f"{hosted.players.name(request.key)} has asked to go back." if request and not self._request else ""
        if not set(hosted.games.fallen(hosted.number)).isdisjoint(self.client.mine):
            text = "Your time has run out. Move before the game is claimed."
        if not text or height < _ROOM_FOR_BAR:
            return super().prompt_rows(width, height)
        note = indented(text, width, WARNING, 1)
        return [*super().prompt_rows(width, height - len(note) - 1), BLANK, *note]

    # Actions.

    def _seat_list(self) -> Panel:
        hosted = self.hosted
        items = [
            Item(
                f"{seat.title()}: {' '.join(chat.holder(hosted, place))}",
                details=(place.who,) * (place.kind not in ("bot", "open")),
            )
            for seat, place in hosted.record.places.items()
        ]
        items += [Item(f"Watching: {hosted.players.name(each.who)}") for each in hosted.clients if not each.mine]
        return Menu("In this game", lambda: items, lead=terms(hosted.record), wide=True)

    def _hint(self) -> None:
        if self.hosted.record.unrated:
            self.hint.ask()
        else:
            self.say("There are no hints in a rated game.")

    def _rematch(self) -> None:
        self.terminal.sit(self.terminal.server.rematch(self.client.who, self.hosted.number))

    def _take_back(self) -> Panel:
        return dialogs.take_back(self, None if self.client.alone else self._propose)

    def _propose(self, point: RewindPoint, what: str) -> None:
        others = the_others(self.match.people).capitalize()
        question = f"Go back to before: {what}\n{others} must agree. Playing on withdraws the request."
        question += _UNRATES * (not self.hosted.record.unrated)
        self.confirm("Ask to go back?", question, "Yes, ask", partial(self.hosted.propose, self.client, point, what))

    def _offer_to_leave(self) -> None:
        server, key, number = self.terminal.server, self.client.who, self.hosted.number

        def leave() -> None:
            server.abandon(key, number)
            self._back_to_lobby(f"You have left game {number}.")

        self.confirm(f"Give up game {number}?", server.cost_of_abandoning(key, number), "Yes, give it up", leave)

    def _next_episode(self) -> None:
        server, key, episode = self.terminal.server, self.client.who, self.match.rules.next_episode(self.game.state)
        assert episode is not None
        if (later := server.games.sequel(self.hosted.number)) is None:
            self.open(HostedSetup(self, episode.scenario, self._move_to, episode, self.hosted.record))
            return
        record = server.games.record(later)
        if key not in record.keys:
            if record.seat_for(key) is None:
                raise KhgameError(f"The campaign has gone on in game {later}, where no seat is kept for you.")
            server.join(key, later)
        self._move_to(later)

    def _move_to(self, number: int) -> None:
        hosted = self.terminal.server.open(number)
        self.terminal.leave()
        self.terminal.visit(HostedPlay(self.terminal, hosted))

    @property
    def _open_to_study(self) -> bool:
        """Only once it is over, or to a lone player among bots."""
        return self.game.result is not None or (bool(self.client.mine) and self.client.alone)

    def can(self, action: str) -> bool:
        return super().can(action) and (action != "analysis" or self._open_to_study)

    def _review(self, then: str | None = None) -> None:
        terminal, client = self.terminal, self.client
        terminal.visit(HostedReplay(terminal, client.replay(), client.mine, self._open_to_study, then))


class _Waiting(Recapping):
    def __init__(self, scene: HostedPlay, decision: Decision) -> None:
        places, seats = scene.hosted.record.places, scene.view.waiting
        lead, away = [], False
        for seat in seats:
            name, where = chat.holder(scene.hosted, places[seat])
            whereabouts = {
                "open": f"Nobody has taken the {seat.title()} seat yet. It is offered in the lobby.",
                "bot": f"The {name} is playing.",
            }
            lead.append((whereabouts.get(places[seat].kind, f"{name} {where}."), TEXT))
            away |= not scene.hosted.is_here(places[seat].who)
        lead.append((decision.public_prompt, STRONG))
        items = []
        if scene.client.mine and (trouble := scene.match.bots.trouble):
            lead = [(trouble, WARNING)]
            items = [Item("Try again", scene.match.hurry, scene.keys.shown("proceed"), action="proceed")]
        elif scene.hosted.games.can_claim(scene.hosted.number, scene.client.who):
            lead.append(("Their time has run out. You can claim the game, or wait.", WARNING))
            items = [Item("Claim the game", partial(_offer_claim, scene), "1")]
        elif scene.client.mine and away:
            lead.append(("You can leave: the game keeps.", FAINT))
            if scene.can("orders") and not any(map(scene.client.orders, scene.client.mine)):
                advice = "Standing orders answer small questions for you, so that the others can finish a turn."
                items = [
                    Item(
                        "Give standing orders",
                        partial(scene.act, "orders"),
                        scene.keys.shown("orders"),
                        details=(advice,),
                    )
                ]
        super().__init__(scene, f"Waiting for {listed(map(str.title, seats))}", lead, items, scene.news_since or 0)
        self._scene = scene

    def rows(self, width: int, height: int) -> list[Row]:
        # For a player who is studying the map, the recap gives way to the inspector.
        return Prompt.rows(self, width, height) if self._scene.studying else super().rows(width, height)

    def hints(self) -> list[Hint]:
        return [("menu", "lobby")]


def _offer_claim(scene: HostedPlay) -> None:
    claim = partial(scene.hosted.end_on_time, scene.client.who)
    scene.confirm("Claim the game?", "It ends as though the other side had resigned.", "Yes, claim it", claim)
    scene.claim_dialog = scene.panel


class _Consent(Prompt):
    def __init__(self, scene: HostedPlay, request: Request) -> None:
        hosted, keys = scene.hosted, scene.keys
        unrates = _UNRATES * (not hosted.record.unrated)
        reply = partial(hosted.consent, scene.client.who, request)
        lead = [
            (f"{hosted.players.name(request.key)} asks to go back to before: {request.what}", STRONG),
            ("It would be logged. The dice would be new and any deck reshuffled." + unrates, FAINT),
        ]
        items = [
            Item("Agree", partial(reply, True), keys.shown("yes"), action="yes"),
            Item("Refuse, and play on", partial(reply, False), keys.shown("no"), action="no"),
        ]
        super().__init__(scene, "Go back?", lead, items, index=None)

"""Chat: its panel, and the bar under a hosted game that shows who is there, their time, and what was last said."""

from collections.abc import Callable, Sequence

from khgame.engine.errors import KhgameError
from khgame.match.client import Client
from khgame.ssh.state.hosted_match import HostedMatch
from khgame.ssh.state.records import ChatMessage, SeatHolder
from khgame.tui.kit.line_editor import LineEditor
from khgame.tui.kit.panels import Hint, Panel
from khgame.tui.kit.text import BLANK, FAINT, GOOD, KEY, STRONG, TEXT, WARNING, Ink, Row, Span, spread, wrap

_LITTLE_TIME = 60


def holder(hosted: HostedMatch, place: SeatHolder) -> tuple[str, str]:
    """Who has a seat, and where they are."""
    if place.kind == "bot":
        return f"{place.who} bot", ""
    if place.kind == "open":
        return "open seat", ""
    if place.kind != "taken":
        return hosted.players.name(place.who), "is invited" if place.kind == "invited" else "has left"
    return hosted.players.name(place.who), "is here" if hosted.is_here(place.who) else "is away"


def speaker(said: ChatMessage) -> Row:
    return (Span(f" {said.name}: ", KEY),) if said.name else (Span(" · ", FAINT),)


def _time(hosted: HostedMatch, seat: str, lead: str) -> Row:
    """It is bright while it runs."""
    if not (shown := hosted.time_shown(seat)):
        return ()
    clock, left = hosted.games.progress[hosted.number].clock, hosted.games.time_left(hosted.number, seat) or 0
    ink = FAINT if not (clock and seat in clock.running) else WARNING if left < _LITTLE_TIME else STRONG
    return (Span(f"{lead} [{shown}]", ink, "action:seats"),)


def bar(hosted: HostedMatch, client: Client, key: str, unread: bool, width: int) -> Row:
    spans = [Span(f" #{hosted.number}", FAINT)]
    places = hosted.record.places
    for seat in client.mine:
        spans += _time(hosted, seat, "  you" if len(client.mine) == 1 else f"  {seat.title()}")
    for place in dict.fromkeys(each for seat, each in places.items() if seat not in client.mine):
        name, where = holder(hosted, place)
        spans.append(Span(f"  {name} {where}".rstrip(), GOOD if hosted.is_here(place.who) else FAINT, "action:seats"))
        spans += (span for seat in places if places[seat] == place for span in _time(hosted, seat, ""))
    if watchers := sum(not each.mine for each in hosted.clients):
        spans.append(Span(f"  {watchers} watching", FAINT, "action:seats"))
    for said in hosted.record.chat[-1:]:
        spans += [Span(" │", FAINT), *speaker(said), Span(said.text, STRONG if unread else TEXT, "action:chat")]
    label = Span(" chat ", Ink("gold", bold=True) if unread else FAINT, "action:chat")
    return spread(spans, (Span(f" {key}", KEY, "action:chat"), label), width)


class Chat(Panel):
    title = "Chat"

    def __init__(
        self, said: Callable[[], Sequence[ChatMessage]], send: Callable[[str], object] | None, longest: int
    ) -> None:
        """With no way to `send`, it can only be read."""
        self.typing = send is not None
        self._said, self._send = said, send
        self.editor = LineEditor(longest=longest)
        #: How many rows have been scrolled back.
        self._back = 0

    def rows(self, width: int, height: int) -> list[Row]:
        said = [row for each in self._said() for row in wrap(each.text, width, TEXT, speaker(each))]
        foot = wrap("Watchers can read, but not write.", width, FAINT, (Span(" "),))
        if self.typing:
            warning = self.editor.warning(width)
            foot = [*self.editor.wrapped(width, max(height - len(warning), 1)), *warning]
        room = max(height - len(foot) - 1, 0)
        self._back = max(min(self._back, len(said) - room), 0)
        end = len(said) - self._back
        return [*said[max(end - room, 0) : end], BLANK, *foot][-height:]

    def hints(self) -> list[Hint]:
        return [*[("accept", "send")] * self.typing, ("down", "scroll")]

    def pick(self, key: str) -> bool:
        return self.typing and self.editor.press(key)

    def paste(self, text: str) -> None:
        if self.typing:
            self.editor.paste(text)

    def act(self, action: str) -> bool:
        scrolls = {"up": 1, "down": -1, "page_up": 8, "page_down": -8}
        if action in scrolls:
            self._back += scrolls[action]
        elif action != "accept":
            return False
        elif self._send and (text := self.editor.text.strip()):
            try:
                self._send(text)
            except KhgameError as error:
                self.editor.problem = str(error)
            else:
                self.editor.clear()
                self._back = 0
        return True

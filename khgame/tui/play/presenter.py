"""What the scenes need to be told about a game. Each game has one presenter, made afresh for each table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.engine.log import Line
from khgame.engine.record.replay import Replay
from khgame.engine.view import View
from khgame.tui.kit.camera import Picture
from khgame.tui.kit.marks import Lens
from khgame.tui.kit.panels import Panel
from khgame.tui.kit.text import Row
from khgame.tui.play.prompt import Prompt, PromptHost


class Presenter(Protocol):
    #: What a hand holds, such as "card".
    secret: str
    #: The actions of its own that only look: a sheet's, and a lens's.
    own_actions: tuple[str, str]
    #: The most rows that the hand and the log should take from the map.
    tallest_tray: int
    #: A place in the middle of things, for a picture of the map to centre on.
    heart: str
    #: The option that declines a chance to play from the hand.
    decline: str

    def picture(self, close: bool) -> Picture: ...

    def legend(self, width: int) -> list[Row]:
        """What the signs on the map mean."""

    def colour(self, seat: str | None) -> str:
        """A seat's family of colours in the palette."""

    def names(self) -> Mapping[str, Sequence[str]]:
        """Every name of each place, the usual one first."""

    def focus(self, view: View, seat: str | None) -> str:
        """Where the action is, or failing that where `seat` is strongest."""

    def action_at(self, view: View) -> str | None:
        """Where something is going on, if anywhere."""

    def landmarks(self, view: View) -> list[tuple[str, str, str]]:
        """(place, label, seat) for each army that is worth pointing to when it is off the screen."""

    def status(self, view: View, width: int, height: int, banner: Row) -> list[Row]:
        """The tracks across the top, with `banner` at the right of the first row."""

    def inspect(self, view: View, place: str, width: int, whole: bool) -> list[Row]: ...

    def hand(self, view: View, width: int, height: int) -> list[Row]:
        """The hand of the view's seat, or its back, under a title row."""

    def lines(self, view: View, since: int) -> list[Line]:
        """The log after its first `since` entries, as briefly as it can be told."""

    def news(self, view: View, since: int, width: int, height: int) -> list[Row]:
        """What has happened after the first `since` entries of the log, if any of it is news."""

    def sheet(self, name: str, view: View, replay: Callable[[], Replay]) -> Panel:
        """The panel of an action: "hand", "forces", "victory", "scenario", "charts", or its own."""

    def lens(self, name: str, game: Game, seat: str) -> Lens:
        """The lens of an action, "threats" or its own, for `seat`. `game` holds no secret."""

    def prompt(self, host: PromptHost, decision: Decision) -> Prompt: ...

    def is_window(self, decision: Decision) -> bool:
        """Whether a private decision opens whatever the hand holds, so that it can be declined in public."""

    def standing_order(self, decision: Decision, resample: Callable[[], Game]) -> str | None:
        """The option that the seat has said always to take. `imagine` gives a spectator's game."""

    def orders(self, seat: str, view: View) -> Panel: ...

    def lesson(self, decision: Decision, view: View) -> str | None:
        """What the guide says now, with an action's id in braces for its key. None once it is done."""

    def starts_turn(self, option: str) -> bool:
        """Whether an option begins a player's turn, for a replay to stop at."""

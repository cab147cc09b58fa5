"""The map of a position on the screen: which board is showing, its camera, the cursor and the lens."""

from collections.abc import Callable, Sequence

from khgame.engine.frozen import evolve
from khgame.engine.game import Game
from khgame.engine.view import View
from khgame.tui.kit.camera import Camera
from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.marks import Lens, Marks
from khgame.tui.kit.text import STRONG, Row, Span, rule, width_of
from khgame.tui.play.presenter import Board, Presenter

WAYS = "up", "down", "left", "right"


class MapView:
    """The lowest layer of the focus stack, where the arrow keys move the cursor. A game may have no board at all."""

    typing = False

    def __init__(self, presenter: Presenter, cursor: str, moved: Callable[[str], object]) -> None:
        """`moved` is told of each place to which the player's keys take the cursor."""
        self._presenter, self._moved = presenter, moved
        self._boards: Sequence[Board] = ()
        self._cameras: list[Camera] = []
        self._cursors: list[str] = []
        self._showing = 0
        #: The place under the mouse, which the inspector prefers to the cursor's.
        self.hovered: str | None = None
        #: It has the whole screen.
        self.whole = False
        self._lens_name: str | None = None
        self._lens: tuple[View, Lens] | None = None
        self.follow()
        self.look_at(cursor)

    def follow(self) -> None:
        """Take up the presenter's boards. One that it had before keeps its camera and its cursor."""
        if (boards := self._presenter.boards) is self._boards:
            return
        kept = dict(zip(map(id, self._boards), zip(self._cameras, self._cursors, strict=True), strict=True))
        made = [kept.get(id(board)) or (Camera(board.picture), board.centre) for board in boards]
        self._cameras, self._cursors = [camera for camera, _ in made], [cursor for _, cursor in made]
        self._boards, self._showing, self.hovered = boards, min(self._showing, max(len(boards) - 1, 0)), None

    def __bool__(self) -> bool:
        return bool(self._cameras)

    @property
    def camera(self) -> Camera:
        return self._cameras[self._showing]

    @property
    def cursor(self) -> str:
        return self._cursors[self._showing] if self else ""

    def look_at(self, *places: str) -> None:
        """Put the cursor on the last of these, on whichever board has it, and have the others in sight."""
        for index, board in enumerate(self._presenter.boards):
            if places[-1] in board.names:
                self._showing, self._cursors[index], self.hovered = index, places[-1], None
                self.camera.want([place for place in places if place in board.names])

    def act(self, action: str) -> bool:
        if self and action in WAYS:
            self._moved(self.camera.picture.beside(self.cursor, action))
            return True
        return False

    def pick(self, key: str) -> bool:
        return False

    def next_board(self) -> None:
        self.look_at(self._cursors[(self._showing + 1) % len(self._cursors)])

    def zoom(self) -> None:
        self.camera.want([self.cursor])
        self.camera.toggle_zoom()

    def toggle_whole(self) -> None:
        self.whole = not self.whole
        for camera, cursor in zip(self._cameras, self._cursors, strict=True):
            camera.want([cursor])
        self.restore_zoom()

    def restore_zoom(self) -> None:
        for camera in self._cameras:
            (camera.step_back if self.whole else camera.release)()

    def toggle_lens(self, name: str) -> None:
        self._lens_name, self._lens = (None if self._lens_name == name else name), None

    def step_back(self) -> bool:
        """Undo a way of looking, if one is on."""
        if self.whole:
            self.toggle_whole()
        elif self._lens_name:
            self._lens_name = None
        else:
            return False
        return True

    def lens(self, view: View, resample: Callable[[], Game], seat: str) -> Lens | None:
        if self._lens_name is None:
            return None
        if self._lens is None or self._lens[0] is not view:
            self._lens = view, self._presenter.lenses[self._lens_name](resample(), seat)
        return self._lens[1]

    def place_at(self, region: Region, at: Offset) -> str | None:
        if not (self and region.contains(*at)) or at.y == region.y:
            return None
        return self.camera.picture.place_at(at - region.offset - Offset(0, 1) + self.camera.window.offset)

    def rows(self, view: View, marks: Marks, lens: Lens | None, size: Size) -> list[Row]:
        window = self.camera.frame(Size(size.width, size.height - 1))
        marks = evolve(marks, cursor=self.cursor, lens=lens, dim=marks.dim and not lens)
        title = (Span(lens.legend, STRONG),) if lens else self._title(view, size.width)
        return [rule(title, size.width), *self.camera.picture.rows(view.position, marks, window)]

    def _title(self, view: View, width: int) -> Row:
        """It names the nearest armies that are off the screen."""
        board = self._presenter.boards[self._showing]
        title: Row = (Span(board.title, STRONG, "action:next_map" if len(self._cameras) > 1 else None),)
        title = self._presenter.map_title(view) or title
        landmarks = (mark for mark in self._presenter.landmarks(view) if mark[0] in board.names)
        away = [(bearing, *mark) for mark in landmarks if (bearing := self.camera.bearing(mark[0]))]
        for (_, arrow), place, label, seat in sorted(away):
            span = Span(f"  {arrow} {label}", self._presenter.ink(seat), f"place:{place}")
            if width_of((*title, span)) > width - 4:
                break
            title += (span,)
        return title

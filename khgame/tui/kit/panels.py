"""The panels that open over the prompt: a reader, a menu, a finder and a form. Esc closes any of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from khgame.engine.errors import KhgameError
from khgame.engine.loading.names import simplified as simplified
from khgame.tui.kit.line_editor import LineEditor
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.scrollbar import with_scrollbar
from khgame.tui.kit.text import BLANK, FAINT, WARNING, Ink, Row, Span, width_of, wrap

#: Rows for a given width.
Page: TypeAlias = Callable[[int], list[Row]]
#: An action, and what the footer says of it here.
Hint: TypeAlias = tuple[str, str]
_LONGEST_SEARCH = 80


class Panel:
    title = ""
    #: It has much to say, and takes some columns from the map.
    wide = False
    #: Letters are text here, not commands.
    typing = False
    #: It has done its job, and should be taken away.
    done = False
    #: The action that opened it, which also closes it.
    opened_by = ""

    @property
    def place(self) -> str | None:
        """Where the map should look."""
        return None

    def rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        return []

    def act(self, action: str) -> bool:
        """Do an action, and say whether it meant anything here."""
        return False

    def pick(self, key: str) -> bool:
        """Take a key that is no action's."""
        return False

    def paste(self, text: str) -> None:
        """Take pasted text, as it came. A panel that is not `typing` ignores it."""

    def hover(self, index: int) -> None:
        """The mouse is over an item."""

    def click(self, kind: str, index: int) -> None:
        """An "item" or a "page" was clicked."""


def _tabs(names: Sequence[str], open: int, width: int) -> list[Row]:
    if len(names) < 2:
        return []
    rows: list[Row] = [()]
    for index, name in enumerate(names):
        tab = Span(f" {name} ", Ink("bright", "chosen", True) if index == open else FAINT, f"page:{index}")
        if rows[-1] and width_of((*rows[-1], tab)) > width:
            rows.append(())
        rows[-1] += (tab,)
    return rows


class Reader(Panel):
    """Pages of text to scroll."""

    wide = True

    def __init__(self, title: str, pages: Mapping[str, Page], place: str | None = None) -> None:
        self.title = title
        self._pages = pages
        self._place = place
        self._open = 0
        self._top = 0
        self._height = 1
        self._laid: dict[tuple[int, int], list[Row]] = {}

    @property
    def place(self) -> str | None:
        return self._place

    def add_page(self, name: str, page: Page) -> None:
        self._pages = {**{each or self.title: old for each, old in self._pages.items()}, name: page}

    def first_page(self, width: int) -> list[Row]:
        return next(iter(self._pages.values()))(width)

    def rows(self, width: int, height: int) -> list[Row]:
        tabs = _tabs(list(self._pages), self._open, width)
        if (self._open, width) not in self._laid:
            page = list(self._pages.values())[self._open]
            try:
                rows = page(max(width - 2, 8))
            except KhgameError as error:
                rows = wrap(str(error), width - 2, WARNING)
            self._laid[self._open, width] = [(Span(" "), *row) for row in rows]
        text = self._laid[self._open, width]
        self._height = room = max(height - len(tabs) - 1, 1)
        self._top = max(min(self._top, len(text) - room), 0)
        left = len(text) - self._top - room
        more = [(Span(f" ↓ {left} more lines", FAINT, "action:page_down"),)] if left > 0 else []
        rows = text[self._top : self._top + room]
        if len(text) > room:
            rows = with_scrollbar(rows, width, room, range(self._top, self._top + room), len(text))
        return [*tabs, *rows, *more]

    def hints(self) -> list[Hint]:
        return [("down", "scroll"), *([("next", "next page")] if len(self._pages) > 1 else [])]

    def act(self, action: str) -> bool:
        scrolls = {"up": -1, "down": 1, "page_up": -self._height, "page_down": self._height}
        turns = {"left": -1, "previous": -1, "right": 1, "next": 1}
        if action in scrolls:
            self._top += scrolls[action]
        elif action in turns:
            self.click("page", self._open + turns[action])
        elif action == "accept":
            self.done = True
        else:
            return False
        return True

    def click(self, kind: str, index: int) -> None:
        if kind == "page":
            self._open, self._top = index % len(self._pages), 0


class Menu(Panel):
    """Items to choose from, on one page or several. A page is made afresh after each choice."""

    def __init__(
        self,
        title: str,
        pages: Mapping[str, Callable[[], Sequence[Item]]] | Callable[[], Sequence[Item]],
        *,
        lead: str = "",
        stay: bool = False,
        wide: bool = False,
        inline: bool = False,
        index: int | None = 0,
    ) -> None:
        """With `stay` it is still open after a choice."""
        self.title = title
        self.wide = wide
        self.lead = lead
        self._pages = pages if isinstance(pages, Mapping) else {"": pages}
        self._stay = stay
        self._inline = inline
        self._open = 0
        self._height = 1
        self.remake(index)

    def remake(self, index: int | None) -> None:
        self.listing = Listing(list(self._pages.values())[self._open](), index, self._inline)

    @property
    def place(self) -> str | None:
        return self.listing.marked.place if self.listing.marked else None

    def head(self, width: int) -> list[Row]:
        lead = [row for line in self.lead.splitlines() for row in wrap(line, width - 1, lead=(Span(" "),))]
        return _tabs(list(self._pages), self._open, width) + lead + ([BLANK] if lead else [])

    def rows(self, width: int, height: int) -> list[Row]:
        head = self.head(width)[: max(height - 3, 0)]
        self._height = max(height - len(head), 1)
        return head + (self.listing.rows(width, self._height) or [(Span(" Nothing.", FAINT),)])

    def hints(self) -> list[Hint]:
        marked = self.listing.marked
        choose = [("accept", "choose")] if marked and marked.run else []
        return [("down", "move"), *choose, *([("next", "next page")] if len(self._pages) > 1 else [])]

    def act(self, action: str) -> bool:
        paged = len(self._pages) > 1
        page = max(self._height // 2, 1)
        if action in ("up", "down") or (action in ("next", "previous") and not paged):
            self.listing.move(-1 if action in ("up", "previous") else 1, around=not self._inline)
        elif action in ("page_up", "page_down"):
            self.listing.move(page if action == "page_down" else -page, around=False)
        elif action in ("left", "right", "next", "previous"):
            if paged:
                self.click("page", self._open + (1 if action in ("right", "next") else -1))
        elif action == "accept":
            if self.listing.index is not None:
                self.click("item", self.listing.index)
        else:
            return self._choose(lambda item: item.action == action)
        return True

    def pick(self, key: str) -> bool:
        return self._choose(lambda item: item.key == key)

    def _choose(self, wanted: Callable[[Item], bool]) -> bool:
        for index, item in enumerate(self.listing.items):
            if wanted(item):
                self.click("item", index)
                return True
        return False

    def hover(self, index: int) -> None:
        if not self._inline and index < len(self.listing.items):
            self.listing.index = index

    def click(self, kind: str, index: int) -> None:
        if kind == "page":
            self._open = index % len(self._pages)
            self.remake(0)
        elif index < len(self.listing.items):
            self.listing.index = index
            if run := self.listing.items[index].run:
                self.done = not self._stay
                run()
                if self._stay:
                    self.remake(index)


class Finder(Menu):
    """A menu that narrows as the player types. `search` is given the typed text, `simplified`."""

    typing = True

    def __init__(self, title: str, search: Callable[[str], Sequence[Item]], wide: bool = False) -> None:
        self.editor = LineEditor(longest=_LONGEST_SEARCH)
        super().__init__(title, lambda: search(simplified(self.editor.text)), wide=wide)

    @property
    def place(self) -> str | None:
        return super().place if self.editor.text else None

    def head(self, width: int) -> list[Row]:
        return [self.editor.row(width), *self.editor.warning(width)]

    def pick(self, key: str) -> bool:
        before = self.editor.text
        taken = self.editor.press(key)
        if self.editor.text != before:
            self.remake(0)
        return taken

    def paste(self, text: str) -> None:
        self.editor.paste(text)
        self.remake(0)


class Form(Panel):
    """Asks for one line of text. If `submit` raises a `KhgameError`, the form shows it and stays."""

    typing = True

    def __init__(
        self, title: str, question: str, submit: Callable[[str], object], text: str = "", *, secret: bool = False
    ) -> None:
        """A `secret` is shown as stars, and forgotten once it has been tried."""
        self.title = title
        self.editor = LineEditor(text, masked=secret)
        self._question = question
        self._submit = submit
        self._secret = secret

    def rows(self, width: int, height: int) -> list[Row]:
        foot = [self.editor.row(width), *self.editor.warning(width)]
        return [*wrap(self._question, width - 1, lead=(Span(" "),))[: max(height - len(foot), 0)], *foot]

    def hints(self) -> list[Hint]:
        return [("accept", "done")]

    def pick(self, key: str) -> bool:
        return self.editor.press(key)

    def paste(self, text: str) -> None:
        self.editor.paste(text)

    def act(self, action: str) -> bool:
        if action != "accept":
            return False
        text = self.editor.text.strip()
        if self._secret:
            self.editor.clear()
        try:
            self._submit(text)
        except KhgameError as error:
            self.editor.problem = str(error)
        else:
            self.done = True
        return True

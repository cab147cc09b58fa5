"""A great event's moment on the screen: a banner over the map, which takes no key."""

from khgame.engine.ruleset import AnyRuleset
from khgame.engine.view import View
from khgame.tui.kit.text import Ink, Row, Span, fit, wrap

#: A key pressed sooner than this leaves the banner where it is.
_SECONDS = 2
_LOOK = Ink("black", "tag")


class GreatEvents:
    def __init__(self, rules: AnyRuleset, seen: int) -> None:
        """The first `seen` entries of the log are old news."""
        self._rules, self._seen = rules, seen
        self._shown: list[tuple[str, str]] = []
        self._told: set[str] = set()
        self._since = 0.0

    def follow(self, view: View, now: float) -> None:
        if view.logged < self._seen:
            self._shown, self._told = [], set()
        entries, self._seen = view.entries(self._seen), view.logged
        for key in filter(None, (self._rules.analysis.event(view.content, entry) for entry in entries)):
            from khgame.review.history import history

            event = history(view.game).event(self._rules.synopsis(view.content).id, key)
            if event and key not in self._told:
                self._told.add(key)
                self._shown, self._since = [*self._shown[-1:], (event.title, event.text)], now

    def pressed(self, now: float) -> None:
        if now - self._since >= _SECONDS:
            self._shown = []

    def over(self, rows: list[Row], width: int) -> list[Row]:
        """The map's rows, with the banner in place of some. Of two events the first has only its title."""
        if not self._shown:
            return rows
        titles = " · ".join(dict.fromkeys(title.upper() for title, _ in self._shown))
        banner = [
            *wrap(titles, width - 2, Ink("black", "tag", True), (Span(" ", _LOOK),)),
            *wrap(self._shown[-1][1], width - 2, _LOOK, (Span(" ", _LOOK),)),
        ][: len(rows) // 2]
        return [*rows[:1], *(fit(row, width, "tag") for row in banner), *rows[1 + len(banner) :]]

"""The march prompt: step a space at a time, or pick a destination and see the route before taking it."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.queries.routes import Route, Routes
from khgame.games.kingdom.screen.choices import ListPrompt
from khgame.games.kingdom.screen.inspector import ARROWS
from khgame.games.kingdom.view import Marching
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, Row, Span, clipped, key_hints, wrap
from khgame.tui.play.prompt import ENDLESS, PromptHost

_STEP = "march:"
#: The letters are on the map too, so their list is shown only if it leaves this much of the column.
_INSPECTOR_ROWS = 5


class Plan:
    """The route that was last taken. If the enemy interrupts it, the rest is offered again."""

    def __init__(self) -> None:
        self.march: tuple[object, ...] = ()
        self.spaces: tuple[str, ...] = ()


class MarchPrompt(ListPrompt):
    scope = "march"

    def __init__(self, host: PromptHost, decision: Decision, plan: Plan) -> None:
        position = host.view.position
        self._content: Content = host.view.content
        self._march: Marching = position.march
        self._identity = position.turn, position.round, self._march.leader
        self._plan = plan
        self._ways = {to: way for way, to in self._content.board.exits[self._march.space].items()}
        self._routes = Routes(host.resample())
        #: The route that Enter takes, and the one under the mouse.
        self._plotted: Route | None = None
        self._glanced: Route | None = None
        super().__init__(host, decision)
        self._letters = self._jump_letters()
        # Enter takes nothing but what is to be done on the spot, so that a doubled one moves no army.
        if self._options[0].id.startswith(_STEP):
            self.listing.index = None
        if plan.march == self._identity and self._march.space in plan.spaces[1:-1]:
            self._plot(self._routes.along(plan.spaces[plan.spaces.index(self._march.space) :]))
            if self._plotted:
                host.say(f"The enemy had a chance to react here. {host.keys.shown('accept')} marches on.")

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        def order(option: Option) -> tuple[int, int]:
            if option.id.startswith(_STEP):
                return 1, list(ARROWS).index(self._ways[option.id.removeprefix(_STEP)])
            return {"stop": 2, "regroup": 3}.get(option.id, 0), 0

        return sorted(options, key=order)

    def shortcut(self, option: str) -> str | None:
        return option if option in ("stop", "regroup") else None

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item = super().item(option, keys)
        if not option.id.startswith(_STEP):
            return item
        way = self._ways[option.id.removeprefix(_STEP)]
        action = f"step_{way.lower()}"
        route = self._routes.along((self._march.space, option.id.removeprefix(_STEP)))
        # The rest of the outlook is told when the cursor is on the place.
        details = tuple(line for line in self._routes.outlook(route) if line.startswith("!")) if route else ()
        note = self.host.keys.shown(action)
        return evolve(item, label=f"{ARROWS[way]} {item.label}", note=note, details=details, action=action)

    def _jump_letters(self) -> dict[str, str]:
        """A capital for each place that is more than a step away: one from its name, if any is free."""
        near = {item.place for item in self.listing.items if item.run}
        position, free = self.host.view.position, list(self.host.keys.jumps)
        far = [space for space in self._routes.to if space not in near]
        worth = {space: stronghold.vp + 1 for space, stronghold in position.strongholds.items()}
        far.sort(key=lambda space: (space not in position.stacks, -worth.get(space, 0)))
        letters = {}
        for initial_only in (True, False):
            for space in far[: len(self.host.keys.jumps)]:
                name = self._content.board.spaces[space].drawing.label.upper()
                wanted = name[:1] if initial_only else (*name, *free)
                if space not in letters and (letter := next((each for each in wanted if each in free), None)):
                    free.remove(letter)
                    letters[space] = letter
        return letters

    # The route.

    def _plot(self, route: Route | None) -> None:
        self._plotted = route
        if route is not None:
            self.listing.index = None
            self.host.look_at(*route.spaces)

    def _go(self, route: Route) -> None:
        self._plan.march, self._plan.spaces = self._identity, route.spaces
        self.host.answer(*(_STEP + space for space in route.spaces[1:]), warning=self._routes.warning(route))

    def point(self, place: str) -> None:
        self._plot(next(iter(self._routes.to.get(place, ())), None))
        if self._plotted is None:
            self.listing.index = None

    def glance(self, place: str | None) -> None:
        self._glanced = next(iter(self._routes.to.get(place or "", ())), None)

    def tap(self, place: str) -> None:
        """A first click plots and a second marches. A click next to the route's end carries the route on."""
        plotted = self._plotted
        if plotted and plotted.spaces[-1] == place:
            self._go(plotted)
        elif plotted and (longer := self._routes.along((*plotted.spaces, place))):
            self._plot(longer)
        else:
            self.point(place)

    def pick(self, key: str) -> bool:
        for space, letter in self._letters.items():
            if letter == key:
                if self._plotted and self._plotted.spaces[-1] == space:
                    self._go(self._plotted)
                else:
                    self.point(space)
                return True
        return super().pick(key)

    def hover(self, index: int) -> None:
        if self._plotted is None:
            super().hover(index)

    def mark(self, option: str) -> None:
        self._plotted = None
        super().mark(option)

    def act(self, action: str) -> bool:
        plotted = self._plotted
        if plotted is not None:
            others = self._routes.to[plotted.spaces[-1]]
            if action == "accept":
                self._go(plotted)
                return True
            if action in ("next", "previous") and others != [plotted]:
                at = others.index(plotted) if plotted in others else -1
                self._plot(others[(at + (1 if action == "next" else -1)) % len(others)])
                return True
            if action in ("back", "next", "previous"):
                self._plotted = None
                self.host.look_at(self._march.space)
        if action.startswith("step_") and not any(item.action == action for item in self.listing.items):
            to = self._content.board.exits[self._march.space].get(action.removeprefix("step_").upper())
            reasons = self.about(to) if to else ["No link leads that way."]
            self.host.say(" ".join(reasons).removeprefix("! "))
            return True
        return super().act(action) or (plotted is not None and action == "back")

    # Drawing.

    def marks(self) -> Marks:
        lit = dict.fromkeys(self._routes.to, "") | self._letters
        lit |= {place: key for place, key in super().marks().lit.items() if place != self._march.space}
        route, marked = self._plotted or self._glanced, self.listing.marked
        if route is None and marked and marked.place:
            route = self._routes.along((self._march.space, marked.place))
        spaces = route.spaces if route else (self._march.space,)
        return Marks(lit=lit, dim=bool(lit), route=spaces, alerts=frozenset(route.alerts if route else ()))

    def about(self, place: str) -> list[str]:
        beyond = self._routes.to and place not in self._routes.to and place != self._march.space
        return super().about(place) or (["Out of this march's reach."] if beyond else [])

    def rows(self, width: int, height: int) -> list[Row]:
        if route := self._plotted:
            return self._route_rows(route, width, height)
        if self._glanced and len(self._glanced.spaces) > 1:
            return self._route_rows(self._glanced, width, height)
        rows = super().rows(width, height)
        further = [
            (letter, self._content.board.spaces[space].drawing.label, f"key:{letter}")
            for space, letter in sorted(self._letters.items(), key=lambda pair: pair[1])
        ]
        more = [(Span(" "), *row) for row in key_hints(further, width - 1)]
        if more and len(rows) + len(more) + _INSPECTOR_ROWS < height:
            rows += [(Span(" Further:", FAINT),), *more]
        return rows

    def _route_rows(self, route: Route, width: int, height: int) -> list[Row]:
        keys, others = self.host.keys, self._routes.to[route.spaces[-1]]
        label = self._spelt(route)
        go = Item(label, partial(self._go, route), note=f"{route.cost} MP", details=self._routes.outlook(route))
        hints: list[tuple[str, str, str | None]] = [(keys.shown("accept"), "march", "action:accept")]
        if len(others) > 1 and route in others:
            hints.append((keys.shown("next"), f"route {others.index(route) + 1} of {len(others)}", "action:next"))
        hints.append((keys.shown("back"), "cancel", "action:back"))
        tail = [(Span(" "), *row) for row in key_hints(hints, width - 1)] if self._plotted else []
        text, ink = self.lead[0]
        head = wrap(text, width - 1, ink, (Span(" "),))
        whole = Listing([go], inline=True).rows(width, ENDLESS)
        body = clipped(whole, max(height - len(head) - len(tail), 1))
        self.cut = len(body) < len(whole)
        body = [tuple(span._replace(target="action:accept") for span in row) for row in body]
        return [*head, *body, *tail][-height:]

    def in_full(self, width: int) -> list[Row]:
        return self._route_rows(self._plotted, width, ENDLESS) if self._plotted else super().in_full(width)

    def brief(self) -> str:
        if self._plotted is None:
            return super().brief()
        route = self._plotted
        return f"► {self._spelt(route)}, {route.cost} MP. {'. '.join(self._routes.outlook(route))}"

    def _spelt(self, route: Route) -> str:
        return " › ".join(map(self._content.place, route.spaces[1:]))

    def hints(self) -> list[Hint]:
        if self._plotted:
            return [("accept", "march"), ("back", "cancel"), ("stop", "stop")]
        return [*([("left", "pick a place")] if self._routes.to else []), ("stop", "stop")]

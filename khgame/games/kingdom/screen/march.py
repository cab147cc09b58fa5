"""The march prompt: plot a route by name, cursor, compass or mouse, see its risks, and take it with Enter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from attrs import evolve

from khgame.engine.decision import Decision, Option
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.queries.routes import Route, Routes
from khgame.games.kingdom.screen.choices import ListPrompt
from khgame.games.kingdom.screen.inspector import ARROWS
from khgame.games.kingdom.screen.scripts import MarchOn, step_to
from khgame.games.kingdom.screen.wording import size_text
from khgame.games.kingdom.view import Marching
from khgame.games.kingdom.words import percent
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, WARNING, Row, Span, clipped, indented, key_hints, wrap
from khgame.tui.play.prompt import ENDLESS, PromptHost

#: The places in reach are lit on the map too, so they are listed only if that leaves this much of the column.
_INSPECTOR_ROWS = 5
_COMPASS = {f"step_{way.lower()}": way for way in ARROWS}
_LAST = "stop", "regroup"


class Plan:
    """The route that was last taken. If something changes on the way, the rest is offered again."""

    def __init__(self) -> None:
        self.march: tuple[object, ...] = ()
        self.spaces: tuple[str, ...] = ()


class MarchPrompt(ListPrompt):
    scope = "march"
    on_map = True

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
        # The inspector names its leaders, and six of them would take rows from the choices.
        force = next(stack for stack in position.stacks[self._march.space] if stack.marching)
        self.lead = [
            self.lead[0],
            (size_text(force) if force.units else "He travels with no units", FAINT),
            *self.lead[2:],
        ]
        host.look_at(*self._routes.to, self._march.space)
        if plan.march == self._identity and self._march.space in plan.spaces[1:-1]:
            rest = self._routes.along(plan.spaces[plan.spaces.index(self._march.space) :])
            if rest is None or self._routes.preview(rest).unsafe:
                host.say("Things have changed on the way, and the march waits.")
            else:
                self._plot(rest)
                host.say(f"Things have changed on the way. {host.keys.shown('accept')} marches on.")

    def make_safe(self) -> None:
        """Enter takes nothing but what is to be done on the spot, so that a doubled one moves no army."""
        super().make_safe()
        at = self.listing.index
        if at is not None and (self._options[at].verb == "march" or (at and self._options[at].id in _LAST)):
            self.unmark()

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        def order(option: Option) -> tuple[int, int]:
            if option.verb == "march":
                return 1, list(ARROWS).index(self._ways[option.argument])
            return (2, _LAST.index(option.id)) if option.id in _LAST else (0, 0)

        return sorted(options, key=order)

    def shortcut(self, option: str) -> str | None:
        return option if option in _LAST else None

    def item(self, option: Option, keys: Iterator[str]) -> Item:
        item = super().item(option, keys)
        if option.verb != "march":
            return item
        way = self._ways[option.argument]
        route = self._routes.along((self._march.space, option.argument))
        # The rest of the outlook is told once the step is plotted.
        details = tuple(line for line in self._routes.outlook(route) if line.startswith("!")) if route else ()
        note = self.host.keys.shown(f"step_{way.lower()}")
        return evolve(item, label=f"{ARROWS[way]} {item.label}", note=note, details=details)

    def _by_worth(self, spaces: Iterable[str]) -> list[str]:
        """The places that score come first, since an initial alone is most often meant for one of them."""
        return sorted(spaces, key=lambda space: (-self._content.worth.get(space, 0), space))

    def by_name(self) -> Sequence[tuple[str, Callable[[], object]]]:
        # A place out of reach is known too, or its name would plot a route to another that begins alike.
        # Those in the list come first, since it shows their initials as their keys.
        listed = [option.argument for option in self._options if option.verb == "march"]
        spaces = dict.fromkeys([*listed, *self._by_worth(self._routes.to), *self._by_worth(self._content.board.spaces)])
        return [(self._content.place(space), partial(self._named, space)) for space in spaces]

    def _named(self, space: str) -> None:
        self.point(space)
        if self._plotted is None:
            self.host.look_at(self._march.space)
            here = space == self._march.space
            self.host.say(f"{self._content.place(space)} is {'where the army stands' if here else 'out of reach'}.")

    def unmark(self) -> None:
        self._plotted = None
        super().unmark()

    # The route.

    def _plot(self, route: Route | None) -> None:
        self._plotted = route
        if route is not None:
            self.listing.index = None
            self.host.look_at(*route.spaces)

    def _go(self, route: Route) -> None:
        self._plan.march, self._plan.spaces = self._identity, route.spaces
        onward = MarchOn(route.spaces, self.host.view.position)
        self.host.answer(step_to(route.spaces[1]), warning=self._routes.warning(route), then=onward)

    def _cancel(self) -> None:
        self._plotted = None
        self.host.look_at(self._march.space)

    def _extend(self, way: str) -> None:
        """Plot one more step, or one fewer if it leads back."""
        spaces = self._plotted.spaces if self._plotted else (self._march.space,)
        to = self._content.board.exits[spaces[-1]].get(way)
        if to is None:
            self.host.say("No link leads that way.")
        elif to == self._march.space:
            self._cancel()
        elif route := self._routes.along(spaces[: spaces.index(to) + 1] if to in spaces else (*spaces, to)):
            self._plot(route)
        else:
            reasons = self.about(to) or [f"This route cannot go on to {self._content.place(to)}."]
            self.host.say(" ".join(reasons).removeprefix("! "))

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
        """A capital is the start of a name, and never a step's key."""
        return not key.isupper() and super().pick(key)

    def choose(self, index: int) -> None:
        if self._plotted is None:
            super().choose(index)
        else:
            # The list is out of sight, and "stop" or "lay siege" could be meant for either end of the route.
            keys = self.host.keys
            self.host.say(f"A route is plotted. {keys.shown('accept')} takes it, and {keys.shown('back')} cancels it.")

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
                self._cancel()
        if action in _COMPASS:
            self._extend(_COMPASS[action])
            return True
        return super().act(action) or (plotted is not None and action == "back")

    # Drawing.

    def marks(self) -> Marks:
        lit = dict.fromkeys(self._routes.to, "")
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
        far = [space for space in self._by_worth({*self._routes.to} - {*self._ways}) if self._content.worth.get(space)]
        further = f"Further: {', '.join(map(self._content.place, far))}… " if far else ""
        more = indented(f"{further}Type any lit place's name, with a capital.", width, FAINT, 1)
        if self._routes.to and len(rows) + len(more) + _INSPECTOR_ROWS < height:
            rows += more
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
        ends = (at for at, line in enumerate(go.details, 1) if line.startswith("Foraging"))
        risks = Listing([evolve(go, details=go.details[: next(ends, None)])], inline=True).rows(width, ENDLESS)
        # A cut takes the end of the last row.
        spare = height - len(tail) - min(len(risks) + 1, len(whole))
        if spare < len(head):
            # The question gives way to the risks. Foraging comes last among them, so if it is cut it is told first.
            foraging = (odds for odds in self._routes.odds(route) if odds.rolls and odds.rolls[0].kind == "foraging")
            hunger = next((odds.chances["losses"] for odds in foraging), 0) if spare < 0 else 0
            head = [(Span(f" Foraging: {percent(hunger)} to lose steps", WARNING),)] if hunger else []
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
            return [("accept", "march"), ("back", "cancel")]
        return [*([("left", "pick a place")] if self._routes.to else []), ("stop", "stop")]

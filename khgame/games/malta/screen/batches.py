"""The prompts that propose a whole pulse on one key, and list its parts so that any can be done another way."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from functools import partial

from khgame.engine.decision import Decision, Option
from khgame.engine.frozen import evolve
from khgame.engine.steps import argument, verb
from khgame.engine.wording import listed, plural
from khgame.games.malta.bot.intent import Intent
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.queries import proposals, prospects
from khgame.games.malta.screen import scripts
from khgame.games.malta.view import PositionView
from khgame.hexes.grid import Hex
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, STRONG, TEXT, WARNING
from khgame.tui.play.prompt import DIGITS, Prompt, PromptHost

#: What each seat at this screen means to do.
Intents = MutableMapping[str, Intent]
_TITLES = {
    "site-guns": "GUNS",
    "site-gun": "Guns › SITE",
    "redeploy": "GARRISONS",
    "redeploy-unit": "Garrisons › POST",
    "land": "RELIEF",
    "land-unit": "Relief › POST",
    "dig": "TRENCH",
    "bombard": "BOMBARDMENT",
    "prepare": "PLACE TROOPS",
    "place-unit": "Place › WHERE",
    "move-unit": "Move › WHERE",
    "declare": "SHOCK",
    "resolve": "SHOCK",
    "track": "STORM?",
    "next-hour": "GO ON?",
    "lose": "LOSSES",
}


def title(decision: Decision) -> str:
    return f"{decision.seat.title()} › {_TITLES.get(decision.kind, decision.kind.upper())}"


def intent_of(intents: Intents, seat: str, host: PromptHost) -> Intent:
    """A player's choice of target for the guns holds from week to week. The rest is for one week.

    A save holds none, so a storm that is resumed goes on against the strongpoints that its troops are at.
    """
    week = host.view.position.week
    intent = intents.get(seat) or Intent(week, proposals.under_storm(host.resample()))
    return intent if intent.week == week else Intent(week, guns=intent.guns)


class BatchPrompt(Prompt):
    scope = "march"

    def __init__(self, host: PromptHost, decision: Decision, intents: Intents) -> None:
        self.decision, self._intents, self.game = decision, intents, host.resample()
        self.position: PositionView = host.view.position
        self.content: Content = host.view.content
        self.intent = intents[decision.seat] = intent_of(intents, decision.seat, host)
        self.where = {unit.id: hex for hex, stack in self.position.stacks.items() for unit in stack}
        #: The hexes that the proposal uses, and the option that each row of the list plays, if it plays one.
        self.used: Sequence[Hex] = ()
        self._rows: dict[int, Option] = {}
        super().__init__(host, title(decision), [(decision.prompt, TEXT)])
        self.relist()

    def proposal(self) -> Item:
        raise NotImplementedError

    def variations(self, keys: Iterator[str]) -> list[Item]:
        return []

    def parts(self) -> list[tuple[Option, Item]]:
        """Those nearest to the proposal's hexes come first."""
        distance, options = self.content.harbour.grid.distance, self.decision.options

        def away(option: Option) -> int:
            place = option.caption.place
            return min(distance(place, hex) for hex in self.used) if place and self.used else 0

        return [(each, self.plain(each)) for each in sorted(options, key=away) if each.id != "done"]

    def plain(self, option: Option) -> Item:
        caption = option.caption
        warning = "It replaces the mine that you have." if caption.unsafe else None
        run = partial(self.host.answer, option.id, warning=warning)
        return Item(caption.label, run, details=caption.details, place=caption.place)

    def keyed(self, action: str, item: Item) -> Item:
        return evolve(item, key=self.host.keys.shown(action), action=action)

    def relist(self, index: int = 0) -> None:
        done = [self.keyed("stop", self.plain(each)) for each in self.decision.options if each.id == "done"]
        fight = [self.keyed("fight_on", Item("Fight on", self.fight_on))] * (self.position.hour is not None)
        head = [self.keyed("yes", evolve(self.proposal(), ink=STRONG)), *self.variations(iter(DIGITS)), *fight, *done]
        parts = self.parts()
        refused = [
            Item(each.label, key="×", details=(each.reason,), place=each.place, ink=FAINT)
            for each in self.decision.refusals
        ]
        self._rows = {at: option for at, (option, _) in enumerate(parts, len(head))}
        self.listing = Listing([*head, *(item for _, item in parts), *refused], index)
        if self.used:
            self.host.look_at(*self.used)

    def intend(self, intent: Intent, index: int = 0) -> None:
        self.intent = self._intents[self.decision.seat] = intent
        self.relist(index)

    def fight_on(self) -> None:
        script = scripts.FightOn(self.host, self.intent)
        self.host.answer(script.choice(self.decision), then=script)

    @property
    def marked_option(self) -> Option | None:
        return self._rows.get(-1 if self.listing.index is None else self.listing.index)

    def mark(self, option: str) -> None:
        items = self.listing.items
        done = (at for at, item in enumerate(items) if item.action == "stop" and option == "done")
        self.mark_index(next((at for at, each in self._rows.items() if each.id == option), next(done, 0)))

    def marks(self) -> Marks:
        return Marks(route=tuple(self.used))

    def hints(self) -> list[Hint]:
        return [
            ("yes", "as proposed"),
            *[("fight_on", "fight on")] * (self.position.hour is not None),
            ("down", "edit"),
        ]


class MovesPrompt(BatchPrompt):
    """A pulse in which units are sent to hexes."""

    def proposal(self) -> Item:
        self.batch = proposals.batch(self.game, self.intent)
        count, noun = len(self.batch.orders), "gun" if self.decision.kind == "site-guns" else "unit"
        self.used = list(self.batch.orders.values())
        purpose = proposals.purpose(self.game, self.intent)
        label = f"{purpose}: {plural(count, noun)} to move" if count else f"{purpose}: all stay as they are"
        return Item(label, partial(self.host.answer, *self.batch.choices))

    def variations(self, keys: Iterator[str]) -> list[Item]:
        aims = proposals.aims(self.game, self.intent)
        return [Item(aim.label, partial(self.intend, aim.intent), key) for aim, key in zip(aims, keys, strict=False)]

    def parts(self) -> list[tuple[Option, Item]]:
        orders, found = self.batch.orders, []
        for option, item in super().parts():
            to = orders.get(option.argument)
            found.append((option, evolve(item, note=f"→ {to}" if to else "", ink=TEXT if to else FAINT)))
        return sorted(found, key=lambda pair: not pair[1].note)

    def marks(self) -> Marks:
        if not (option := self.marked_option):
            return super().marks()
        to = self.batch.orders.get(option.argument)
        return Marks(route=(to,) if to else (), chosen=option.caption.place)


class GarrisonsPrompt(MovesPrompt):
    """Each strongpoint has a row, on which its garrison is made larger or smaller."""

    def proposal(self) -> Item:
        """It says so if it gives a strongpoint up, and what that may cost."""
        item, content, position = super().proposal(), self.content, self.position
        counts = proposals.garrisons_after(self.game, self.batch.orders)
        cut = [id for id in proposals.front(self.game) if counts[id] <= position.strongpoints[id].units // 2 > 0]
        if not cut:
            return item
        landings = (id for id in content.scenario.landings if position.strongpoints[id].holder == CHRISTIAN)
        relief = any(content.pieces[id].seat == CHRISTIAN for id in position.coming) and set(cut).issuperset(landings)
        left = listed(f"{counts[id]} in {content.strongpoint_name(id)}" for id in cut)
        details = (
            "It saves men for later, at the risk of losing the place.",
            *["! The relief would then have nowhere to land."] * relief,
        )
        return evolve(item, label=f"Withdraw, leaving {left}", details=details)

    def variations(self, keys: Iterator[str]) -> list[Item]:
        self._held = [id for id, each in self.position.strongpoints.items() if each.holder == self.decision.seat]
        self._counts, front = proposals.garrisons_after(self.game, self.batch.orders), proposals.front(self.game)
        self.used = [hex for id in front for hex in sorted(self.content.harbour.hexes[id])][::-1]
        if len(self._held) < 2:
            return []
        fewer, more = map(self.host.keys.shown, ("fewer", "more"))
        self.lead = [
            (f"A digit keeps a garrison as it is, or cuts it to one. {fewer} {more} change the marked one.", TEXT)
        ]
        return [
            Item(
                self.content.strongpoint_name(id) + ", in danger" * (id in front),
                partial(self._cycle, id),
                key,
                f"{self.position.strongpoints[id].units} → {self._counts[id]}",
                ink=WARNING if id in front else TEXT,
            )
            for id, key in zip(self._held, keys, strict=False)
        ]

    def _set(self, id: str, count: int) -> None:
        garrisons = {id: max(count, 0)} | {each: units for each, units in self.intent.garrisons.items() if each != id}
        self.intend(evolve(self.intent, garrisons=garrisons), 1 + self._held.index(id))

    def _cycle(self, id: str) -> None:
        """From the captain's figure to the present one, then to a rearguard, and back."""
        now, chosen = self.position.strongpoints[id].units, self.intent.garrisons.get(id)
        if chosen is None and self._counts[id] != now:
            self._set(id, now)
        elif self._counts[id] != 1 and chosen != 1:
            self._set(id, 1)
        else:
            others = {each: units for each, units in self.intent.garrisons.items() if each != id}
            self.intend(evolve(self.intent, garrisons=others), 1 + self._held.index(id))

    def act(self, action: str) -> bool:
        if action not in ("fewer", "more"):
            return super().act(action)
        if len(self._held) > 1 and 1 <= (index := self.listing.index or 0) <= len(self._held):
            id = self._held[index - 1]
            wanted = self._counts[id] + (1 if action == "more" else -1)
            self._set(id, wanted)
            if self._counts[id] != wanted:
                self.host.say("There are no more units, or there is no room for them.")
        else:
            self.host.say("Mark a strongpoint first.")
        return True

    def marks(self) -> Marks:
        return super().marks() if self.marked_option else Marks(route=tuple(self.batch.orders.values()))

    def hints(self) -> list[Hint]:
        return [*super().hints(), ("fewer", "fewer"), ("more", "more")]


class WorksPrompt(BatchPrompt):
    """Repairs, obstacles, the trench and the mine."""

    def proposal(self) -> Item:
        batch = proposals.batch(self.game, self.intent)
        first = self.decision.options[self.decision.ids.index(batch.choices[0])]
        self.used = [hex for choice in batch.choices for hex in choice.split(":")[1:]] or list(
            filter(None, [first.caption.place])
        )
        last = dict(zip(batch.choices, batch.labels, strict=False))
        labels = (self._located(label, choice) for choice, label in last.items())
        run = partial(self.host.answer, *batch.choices)
        return Item("; ".join(labels) or first.label, run, details=first.caption.details)

    def _located(self, label: str, option: str) -> str:
        """A trench or an obstacle is named with the nearest wall, and whether that is a breach."""
        if verb(option) not in ("dig", "obstacle", "lift"):
            return label
        harbour, held = self.content.harbour, self.position.strongpoints
        walls = sorted(hex for hex in harbour.walls if held[harbour.inside[hex]].holder == CHRISTIAN)
        wall = min(
            walls, key=lambda hex: (harbour.grid.distance(argument(option), hex), -self.position.damage.get(hex, 0))
        )
        strongpoint, away = self.content.strongpoint_at(wall), harbour.grid.distance(argument(option), wall)
        breach = " (breach)" * (self.position.damage.get(wall) == strongpoint.strength)
        return f"{label}, {f'{away} from' if away > 1 else 'by'} {strongpoint.hexes[wall]}{breach}"

    def plain(self, option: Option) -> Item:
        return evolve(super().plain(option), label=self._located(option.label, option.id))

    def marks(self) -> Marks:
        option = self.marked_option
        lit = dict.fromkeys(filter(None, (each.caption.place for each in self.decision.options)), "")
        return Marks(lit=lit, route=tuple(option.arguments if option else self.used))


class FirePrompt(BatchPrompt):
    """A volley as proposed, all at one hex, or one shot."""

    def proposal(self) -> Item:
        orders = proposals.shots(self.game, self.intent)
        self.used = [hex for hex, _ in reversed(Counter(orders.values()).most_common())]
        run = self._volley(orders, self.intent)
        label = f"All {len(orders)} fire, each at its best target" if len(orders) > 1 else "Fire at the best target"
        return Item(label, run, details=(proposals.volley(self.game, orders),))

    def variations(self, keys: Iterator[str]) -> list[Item]:
        shots: dict[Hex, list[Option]] = {}
        for option in self.decision.options:
            if option.verb == "fire":
                shots.setdefault(option.arguments[1], []).append(option)
        return [
            Item(
                f"{self._target(hex)}: {len(shots[hex])} fire",
                self._volley({each.arguments[0]: hex for each in shots[hex]}),
                next(keys, ""),
                self._damage(hex),
                (proposals.volley(self.game, {each.arguments[0]: hex for each in shots[hex]}),),
                hex,
            )
            for hex in sorted(shots, key=lambda hex: (hex not in self.used, -len(shots[hex])))
        ]

    def _volley(self, orders: Mapping[str, Hex], otherwise: Intent | None = None) -> Callable[[], None]:
        script = scripts.volley(self.host, self.decision.kind, orders, otherwise)
        return partial(self.host.answer, "fire:{}:{}".format(*next(iter(orders.items()))), then=script)

    def _target(self, hex: Hex) -> str:
        if hex in self.content.harbour.inside:
            return self.content.hex_name(hex)
        return f"{self.content.unit_name(self.position.stacks[hex][0].id)} {hex}"

    def _damage(self, hex: Hex) -> str:
        damage = self.position.damage.get(hex)
        strength = damage and self.content.strongpoint_at(hex).strength
        return "" if not damage else "breach" if damage == strength else f"{damage}/{strength}"

    def parts(self) -> list[tuple[Option, Item]]:
        """Of units that are alike and stand together, only the first."""
        found: dict[tuple[Hex, str], tuple[Option, Item]] = {}
        for option, item in super().parts():
            id, hex = option.arguments
            label = f"{self.content.unit_name(id)} {self.where[id]} at {hex}"
            found.setdefault((self.where[id], item.label), (option, evolve(item, label=label, ink=FAINT)))
        return list(found.values())

    def marks(self) -> Marks:
        marked = self.listing.marked
        if not (marked and marked.place and marked.run):
            return Marks(covered=frozenset(self.used))
        options = (
            [self.marked_option]
            if self.marked_option
            else [each for each in self.decision.options if each.caption.place == marked.place]
        )
        origins = [self.where[each.arguments[0]] for each in options]
        lines = (hex for origin in origins for hex in (origin, *prospects.line(self.game, origin, marked.place)))
        return Marks(
            route=tuple(lines), covered=frozenset([marked.place]), chosen=origins[0] if len(origins) == 1 else None
        )


class ShockPrompt(BatchPrompt):
    """Every attack with its odds. One key declares the rest and rolls them all."""

    def proposal(self) -> Item:
        declaring = self.decision.kind == "declare"
        orders = proposals.batch(self.game, self.intent).orders if declaring else {}
        attacks = proposals.shocks(self.game, orders)
        self.used, self._orders = [hex for hex, _, _ in attacks], orders
        script = scripts.as_proposed(self.host, self.intent, "declare", "resolve")
        choices = (
            proposals.batch(self.game, self.intent).choices
            if declaring
            else proposals.next_choice(self.game, self.intent)[:1]
        )
        details = tuple(f"{label}: {odds[0].lower()}" for _, label, odds in attacks)
        return Item(
            f"Roll {plural(len(attacks), 'attack')}", partial(self.host.answer, *choices, then=script), details=details
        )

    def marks(self) -> Marks:
        option = self.marked_option
        if option and option.verb == "attack":
            return Marks(covered=frozenset(option.arguments[1:]), chosen=self.where[option.arguments[0]])
        return Marks(covered=frozenset(self.used))

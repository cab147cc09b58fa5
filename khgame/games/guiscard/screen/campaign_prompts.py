"""The prompts of the campaign: the steps before the march, a march, and the choices that may end in a fight."""

from collections.abc import Iterator, Sequence
from functools import partial

from khgame.engine.decision import Decision, Option
from khgame.engine.frozen import evolve
from khgame.engine.view import View
from khgame.games.guiscard.queries import prospects, trials
from khgame.match.client import ASK, Script
from khgame.tui.hexmap.prompt import HexPrompt
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, STRONG, TEXT
from khgame.tui.play.prompt import DIGITS, DecisionPrompt, Prompt, PromptHost, choice_keys

_TITLES = {"stores": "MUSTER", "reorganise": "MUSTER", "ransom": "MUSTER", "land": "NEWCOMERS", "terms": "SUMMONS"}
_TITLES |= dict.fromkeys(("shelter", "engage", "respond"), "MEETING")
_MUSTER = "reorganise", "ransom", "stores"
#: Whatever a place offers, a key always means the same.
_TERMS = {"submission": "1", "tribute": "2", "assault": "3", "wait": "4"}
_ACTIONS = frozenset({"summon", "recruit"})


def title(decision: Decision) -> str:
    return f"{decision.seat.title()} › {_TITLES.get(decision.kind, decision.kind.replace('-', ' ').upper())}"


class ListPrompt(DecisionPrompt):
    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision, title(decision))

    def name(self, option: Option) -> None:
        return None

    def held_keys(self) -> dict[str, str]:
        return dict(_TERMS) if self.decision.kind == "terms" else super().held_keys()

    def shortcut(self, option: str) -> str | None:
        return "no" if option in ("done", "cancel") else None

    def marks(self) -> Marks:
        return Marks(chosen=self.decision.place)


class DetachPrompt(ListPrompt):
    """Each kind of man keeps his digit while men are picked, though his option's id changes."""

    def held_keys(self) -> dict[str, str]:
        group = next(each for each in self.host.view.position.groups if each.number == self.decision.sheet)
        kinds = list(dict.fromkeys((*group.men, *["load"] * bool(group.loads))))
        keys = dict(zip(kinds, choice_keys(self.host.keys), strict=False))
        ids = {f"take:{at}": keys[man] for at, man in enumerate(group.men)}
        return ids | ({"load": keys["load"]} if group.loads else {})

    def shortcut(self, option: str) -> str | None:
        first = self.decision.options[0]
        return "yes" if option == first.id and first.verb == "into" else super().shortcut(option)


class FightAheadPrompt(ListPrompt):
    """The choice that begins a fight shows how it goes in trial runs, which are made while the player reads."""

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision)
        at = next((at for at, each in enumerate(decision.ids) if each in ("attack", "fight", "assault")), None)
        if at is not None:
            host.work_out(self._tally(at))
            if self.listing.index == at and len(decision.ids) > 1:
                self.listing.index = None  # A stray Enter begins no fight.

    def _tally(self, at: int) -> Iterator[None]:
        items = list(self.listing.items)
        first, self.listing.items = items[at], items
        for runs, wins, dead, killed in trials.tallies(self.host.resample()):
            told = (
                f"On drill you won {wins} of {runs} trials, losing {dead / runs:.1f}"
                f" men and killing {killed / runs:.1f}."
            )
            items[at] = evolve(first, note=f"{wins}/{runs}", details=(told, *first.details))
            yield


def _passing(host: PromptHost, seat: str, kind: str | None = None, option: str = "done") -> Script:
    """Through the steps before the march, as far as `option` of a `kind`. Money from a ransom stops it."""
    turn, purse, played = host.view.position.turn, host.view.position.seats[seat].purse, list[str]()

    def script(decision: Decision, view: View) -> str | None:
        if played or view.position.turn != turn or (kind is None and view.position.seats[seat].purse > purse):
            return None
        if decision.kind == kind:
            played.append(option)
            return option if option in decision.ids else None
        return "done" if decision.kind in _MUSTER else ASK if decision.kind == "land" else None

    return script


class MusterPrompt(Prompt):
    """Steps 2 to 4 on one screen. A choice from a later step passes those before it."""

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        self.host, self.decision = host, decision
        offered = [(decision.kind, each) for each in decision.options if each.id != "done"]
        self._offered = sorted((*offered, *prospects.later_options(host.resample())), key=self._order)
        lead = (
            "First reorganise, then ransom, then draw loads, and last hire."
            if decision.kind != "stores"
            else decision.prompt
        )
        super().__init__(host, title(decision), [(lead, TEXT)])
        self._list(convoys=False)

    def _list(self, convoys: bool) -> None:
        """Nearly every place could make a convoy, so those have a list of their own."""
        host, keys = self.host, iter(DIGITS)
        self._shown = [each for each in self._offered if each[1].id.endswith(":new") == convoys]
        if convoys:
            first = Item("Back", partial(self._list, False), host.keys.shown("no"), action="no")
        else:
            nothing = partial(host.answer, "done", then=_passing(host, self.decision.seat))
            first = Item("No changes: on to the march", nothing, host.keys.shown("yes"), ink=STRONG, action="yes")
        items = [first, *(self._item(kind, option, next(keys, "")) for kind, option in self._shown)]
        if not convoys and len(self._shown) < len(self._offered):
            items.append(Item("Make a convoy…", partial(self._list, True), next(keys, "")))
        self.listing = Listing(items)

    @staticmethod
    def _order(offer: tuple[str, Option]) -> tuple[int, bool, int]:
        """By step, with the largest company first."""
        kind, option = offer
        return _MUSTER.index(kind), option.verb == "hire", -int(option.argument) if option.verb == "hire" else 0

    def _item(self, kind: str, option: Option, key: str) -> Item:
        if kind == self.decision.kind:
            run = partial(self.host.answer, option.id)
        else:
            run = partial(self.host.answer, "done", then=_passing(self.host, self.decision.seat, kind, option.id))
        return Item(
            option.label,
            run,
            key,
            details=option.caption.details,
            place=option.caption.place,
        )

    def mark(self, option: str) -> None:
        self._list(convoys=option.endswith(":new"))
        self.mark_index(next((at for at, (_, each) in enumerate(self._shown, 1) if each.id == option), 0))

    def marks(self) -> Marks:
        return Marks()

    def hints(self) -> list[Hint]:
        return [("yes", "no changes"), *super().hints()]


class MarchPrompt(HexPrompt):
    """The first choice is the hex under the cursor. The places and groups in reach are listed too."""

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        self._game, self._group = host.resample(), int(str(decision.sheet))
        position, country = host.view.position, host.view.content.country
        notable = {*country.place_at, *(each.hex for each in position.groups)}
        foreign = {each.hex for each in position.groups if each.seat != decision.seat}
        foreign |= {country.places[id].hex for id, each in position.places.items() if each.owner != decision.seat}
        away = country.distances(decision.place or "")
        reached = [each for each in decision.options if each.verb == "to" and each.argument in notable]
        self._listed = sorted(reached, key=lambda each: (each.argument not in foreign, away[each.argument]))
        self.decision, self.hexes = decision, {each.argument: each for each in decision.options if each.verb == "to"}
        self.others = [each for each in decision.options if each.verb != "to"]
        self._items: list[Item] = []
        self.at = decision.place or ""
        Prompt.__init__(self, host, title(decision), [(decision.prompt, STRONG)])
        self.relist()
        host.look_at(*(each.argument for each in self._listed), self.at)

    def _halt(self, decision: Decision, view: View) -> str | None:
        """A march ends where it was sent, unless there is something to do there."""
        own = decision.kind == "march" and decision.sheet == self._group and view.position.turn == self._game.state.turn
        return "done" if own and _ACTIONS.isdisjoint(decision.ids) else None

    def here(self, option: Option) -> Item:
        caption, halts = option.caption, option.verb == "to" and not prospects.is_meeting(self._game, option.argument)
        guess = (
            prospects.guess(self._game, self._group, caption.place)
            if caption.place and option.verb in ("to", "summon")
            else None
        )
        run = partial(self.host.answer, option.id, then=self._halt if halts else None)
        return Item(caption.label, run, details=(*caption.details, *filter(None, [guess])), place=caption.place)

    def _rest(self) -> list[Item]:
        keys, actions = iter(DIGITS), {"done": "stop", "all-stay": "no", "summon": "yes"}
        last = ("sail", "done", "all-stay")
        options = [
            *(each for each in self.others if each.verb not in last),
            *self._listed,
            *(each for each in self.others if each.verb in last),
        ]
        items = [
            evolve(
                self.here(each),
                key=self.host.keys.shown(actions[each.id]) if each.id in actions else next(keys, ""),
                action=actions.get(each.id),
            )
            for each in options
        ]
        return [
            *items,
            *(Item(each.label, key="×", details=(each.reason,), ink=FAINT) for each in self.decision.refusals),
        ]

    def relist(self) -> None:
        self._items = self._items or self._rest()
        option = self.hexes.get(self.at)
        listed = next((at for at, item in enumerate(self._items) if item.place == self.at and item.run), None)
        if listed is None and option:
            onward = Item(
                "Go there, and march on",
                partial(self.host.answer, option.id),
                self.host.keys.shown("proceed"),
                action="proceed",
            )
            self.listing = Listing([self.here(option), onward, *self._items])
        else:
            self.listing = Listing(self._items, listed)

    def tap(self, place: str) -> None:
        self.point(place)
        if self.listing.index is not None:
            self.choose(self.listing.index)

    def mark(self, option: str) -> None:
        each = self.decision.options[self.decision.ids.index(option)]
        if each.verb == "to":
            super().mark(option)
        else:
            self.point(self.decision.place or "")
            self.mark_index(next(at for at, item in enumerate(self.listing.items) if item.label == each.label))

    def marks(self) -> Marks:
        marked = self.listing.marked
        route = prospects.path(self._game, marked.place if marked and marked.place else self.at)
        return Marks(lit=dict.fromkeys(self.hexes, ""), route=tuple(route), chosen=self.decision.place)

    def hints(self) -> list[Hint]:
        return [("left", "pick a hex"), ("next", "next"), ("accept", "go"), ("stop", "stay")]


class WithdrawPrompt(HexPrompt):
    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision, title(decision))

    def more(self, keys: Iterator[str]) -> Sequence[Item]:
        """Its own walls."""
        walled = (each for each in self.decision.options if each.caption.details or "inside" in each.label)
        return [
            Item(each.label, partial(self.host.answer, each.id), next(keys), details=each.caption.details)
            for each in walled
        ]

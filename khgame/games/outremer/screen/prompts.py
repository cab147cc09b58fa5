"""The prompts: a list with what the state holds, a battle with its figures, and the form for a plan."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from khgame.engine.decision import Decision, Option
from khgame.engine.steps import arguments
from khgame.engine.view import View
from khgame.engine.wording import listed, plural
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.terms import ORDERS
from khgame.games.outremer.screen import sheets, signs
from khgame.games.outremer.view import HOME, INNER, OUTER, PlanForm, PositionView, plan_id
from khgame.tui.kit.listing import Item, Listing
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.text import FAINT, GOOD, STRONG, TEXT, WARNING
from khgame.tui.play.prompt import DecisionPrompt, Paragraph, Prompt, PromptHost

_TITLES = {
    "turn": "Your turn",
    "column": "March",
    "travel": "Preach",
    "keep": "Set-up",
    "ask-oath": "Oath",
    "count-deed": "Oath",
    "offer": "An offer",
    "set-spy": "Spy",
    "pick-epithet": "Epithet",
    "pick-letter": "Outcome",
    "place-units": "New units",
    "take-goods": "Goods",
    "stir-unrest": "Unrest",
}
_SPENDING = {*ORDERS, "pay", "offer"}
_USES = {
    "muster": "Units, and tactics from the market.",
    "build": "Buildings, city levels, goods and spies.",
    "preach": "Bishops for holy lands, and sainthood steps.",
    "march": "A point moves a unit to a linked city.",
}


def _title(decision: Decision) -> str:
    return f"{decision.seat.title()} › {_TITLES.get(decision.kind, decision.kind.replace('-', ' ')).upper()}"


def _holdings(position: PositionView, seat: str) -> str:
    realm = position.states[seat].realm
    return f"You have {words.things({'coins': realm.coins, **realm.goods})}."


def _duties(view: View, seat: str) -> Iterator[Paragraph]:
    """An oath that is owed, and cities that the next raid would take."""
    position: PositionView = view.position
    for bond in position.bonds:
        if bond.vassal == seat and bond.oath and bond.status == "open":
            task = card_text.of_task(view.content.scenario.oaths[bond.oath])
            yield f"Your oath to {bond.sovereign.title()}: {task}.", GOOD
    short = [
        f"{view.content.name(id)} ({-raid.margin} short)"
        for id, raid in position.raids.items()
        if raid.margin < 0 and position.cities[id].holder == seat
    ]
    if short:
        yield f"! The next raid would take {listed(short)}.", WARNING


def _common_cause(view: View) -> Iterator[Paragraph]:
    if view.content.cooperative:
        toll = view.content.numbers.zengi_toll
        yield f"All win or lose together. Zengi costs each {toll} influence a round.", GOOD


class ListPrompt(DecisionPrompt):
    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision, _title(decision))
        position: PositionView = host.view.position
        first, *rest = self.lead
        if decision.kind in _SPENDING:
            rest.append((_holdings(position, decision.seat), TEXT))
        if decision.kind in ("turn", *ORDERS):
            rest += _duties(host.view, decision.seat)
        self.lead = [first, *rest]
        self.tall = decision.kind in ORDERS

    def name(self, option: Option) -> str | None:
        return None

    def held_keys(self) -> dict[str, str]:
        """An order has the digit that it has on the plan, and its purchases keep theirs through a payment or a move."""
        if self.decision.kind not in ("turn", *ORDERS):
            return {}
        held, round = super().held_keys(), f"round {self.host.view.position.round}"
        # The host forgets them once no option has a key. Finishing is always an option, so it stands for the order.
        if held.get("done") != round:
            held.clear()
        held["done"] = round
        if self.decision.kind == "turn":
            held |= {f"order:{order}": str(key) for key, order in enumerate(ORDERS, 1)}
        return held

    def others(self, keys: Iterator[str]) -> list[Item]:
        """What cannot be bought takes one row, so that there is room for the text of what can."""
        refused = super().others(keys)
        if self.decision.kind not in ("muster", "build") or len(refused) < 2:
            return refused
        label = f"{len(refused)} more are out of reach: {self.host.keys.shown('market')}"
        return [Item(label, key="×", ink=FAINT)]

    def hints(self) -> list[Hint]:
        return [*super().hints()[:1], ("market", "market"), ("forces", "states"), ("tracks", "tracks")]

    def shortcut(self, option: str) -> str | None:
        return {"done": "no", "decline": "no", "pass": "no", "usual": "yes", "go": "yes", "boost": "boost"}.get(option)

    def chore(self) -> Collection[str]:
        return () if self.decision.kind == "pay" else super().chore()


def _battle(position: PositionView, content: Content) -> Iterator[Paragraph]:
    battle, scenario = position.battle, content.scenario
    assert battle is not None
    for side, seat in enumerate(battle.sides):
        name = words.side(seat).removeprefix("the ") + " and Zengi" * (battle.zengi and not seat)
        volley = f", volley {battle.volleys[side]}" * bool(battle.volleys[side])
        yield f"{name} {words.summed(position.strengths[side])}{volley}", signs.ink(content, seat, True)
        if seat:
            ready = [scenario.tactics[id].name for id in position.states[seat].realm.ready]
            yield f"Ready: {', '.join(ready) or 'none'}.", FAINT
    if battle.card:
        card = (scenario.tactics if battle.sides[battle.maneuver % 2] else scenario.saracen_tactics)[battle.card]
        middle = " Then Zengi comes." * (getattr(card, "middle", False) and bool(position.zengi))
        yield f"{card.name}: {card_text.of_halves(card)}.{middle}", TEXT


class BattlePrompt(ListPrompt):
    """The best chance comes first, and of equals the one that spends least. Each half's other blocks come last."""

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, decision)
        self.title, self.tall = f"{decision.seat.title()} › AT {host.place_name(decision.place or '').upper()}", True
        self.lead = [*_battle(host.view.position, host.view.content), *self.lead]

    def arranged(self, options: Sequence[Option]) -> Sequence[Option]:
        tactics = self.host.view.content.scenario.tactics

        def rank(option: Option) -> tuple[float, int]:
            spent = tactics.get((option.arguments or [""])[-1])
            return -round(
                max((each.chances["win"] for each in option.caption.odds), default=1), 3
            ), spent.tier if spent else -1

        ranked = sorted(options, key=rank)
        firsts = {(each.verb, *each.arguments[:1]): each for each in reversed(ranked)}
        return sorted(ranked, key=lambda each: each not in firsts.values())

    def shortcut(self, option: str) -> str | None:
        return "no" if option == "accept" else super().shortcut(option)


class PlanPrompt(Prompt):
    """Four rows and a running cost. Nothing reaches the game until the plan is sealed."""

    tall = True

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, f"{decision.seat.title()} › PLAN", ())
        form = decision.sheet
        assert isinstance(form, PlanForm)
        self._decision, self._form = decision, form
        self._realm = host.view.position.states[decision.seat].realm
        self._slots = [HOME] * len(ORDERS)
        self._remake(0)

    def _with(self, at: int, slot: str) -> str:
        return plan_id((*self._slots[:at], slot, *self._slots[at + 1 :]))

    def _cycle(self, at: int) -> None:
        slots = [each for each in (HOME, INNER, OUTER) if self._with(at, each) in self._form.costs]
        self._slots[at] = slots[(slots.index(self._slots[at]) + 1) % len(slots)]
        self._remake(at)

    def _row(self, at: int) -> Item:
        order, slot, form = ORDERS[at], self._slots[at], self._form
        if token := self._realm.tokens.get(order):
            points = form.now[at] + self.host.view.content.numbers.enhanced_points * (token == "enhanced")
            return Item(
                order.title(),
                note=f"{signs.TOKENS[token]} {token}: {points}",
                ink=GOOD,
                details=("It is on the cross already, and free.",),
            )
        notes = {HOME: "· home", INNER: f"● now: {form.now[at]}", OUTER: f"» next round: {form.later[at]}"}
        return Item(
            order.title(),
            partial(self._cycle, at),
            str(at + 1),
            notes[slot],
            (_USES[order],),
            ink=TEXT if slot == HOME else STRONG,
        )

    def _remake(self, index: int) -> None:
        view, seat, plan = self.host.view, self._decision.seat, plan_id(self._slots)
        cost, coins, numbers = self._form.costs[plan], self._realm.coins, view.content.numbers
        idle = self._slots.count(HOME) == len(ORDERS) and len(self._decision.ids) > 1
        seal = partial(
            self.host.answer, plan, warning="You have placed no token, and the first is free." if idle else None
        )
        label, key = f"Seal it, for {cost} of your {plural(coins, 'coin')}", self.host.keys.shown("yes")
        last = (
            Item(label, seal, key, ink=GOOD, action="yes")
            if cost <= coins
            else Item(f"It costs {cost}, and you have {coins}", key="×", ink=WARNING, details=("Take a token home.",))
        )
        outer = f", and an outer one {numbers.outer_fee} more, with a rescript" * any(
            OUTER in each for each in self._form.costs
        )
        self.lead = [(f"1 to 4 tokens cost {'/'.join(map(str, numbers.fees))}{outer}.", FAINT), *_duties(view, seat)]
        if bull := sheets.bull_line(view, seat):
            self.lead.append((bull, TEXT))
        if view.position.round == 1:
            self.lead += _common_cause(view)
        self.listing = Listing([*map(self._row, range(len(ORDERS))), last], index)

    def act(self, action: str) -> bool:
        if action == "yes" and not self.listing.items[-1].run:
            self.host.say(f"{self.listing.items[-1].label}.")
            return True
        return super().act(action)

    def mark(self, option: str) -> None:
        if option in self._decision.ids:
            self._slots = arguments(option)
            self._remake(len(ORDERS))

    def hints(self) -> list[Hint]:
        return [("accept", "change"), ("yes", "seal"), ("market", "market"), ("down", "move")]


class KeepPrompt(Prompt):
    """Each bull and each governor once, with its text. One of each kind is ticked."""

    tall = True

    def __init__(self, host: PromptHost, decision: Decision) -> None:
        super().__init__(host, _title(decision), [(decision.prompt, STRONG)])
        self.lead = [*self.lead, *_common_cause(host.view)]
        self._options = decision.options
        self._kept = self._options[0].arguments
        #: There is one bull, and it is shown only so that a governor can be chosen to suit it.
        self._fixed = bool(self._kept[0]) and len({each.arguments[0] for each in self._options}) == 1
        self._remake(int(self._fixed))

    def _tick(self, kind: int, id: str, index: int) -> None:
        self._kept[kind] = id
        self._remake(index)

    def _remake(self, index: int) -> None:
        scenario, items = self.host.view.content.scenario, list[Item]()
        for kind, cards in enumerate((scenario.bulls, scenario.governors)):
            for id in filter(None, dict.fromkeys(option.arguments[kind] for option in self._options)):
                if not kind and self._fixed:
                    items.append(
                        Item(cards[id].name, note="your bull", details=(card_text.of_bull(cards[id]),), ink=FAINT)
                    )
                    continue
                kept, tick = id == self._kept[kind], partial(self._tick, kind, id, len(items))
                label = f"{'●' if kept else '○'} {cards[id].name}"
                items.append(
                    Item(
                        label,
                        tick,
                        str(len(items) + 1),
                        "bull" * (not kind),
                        ((card_text.of_card(cards[id]) if kind else card_text.of_bull(cards[id])),),
                        ink=STRONG if kept else TEXT,
                    )
                )
        keep = partial(self.host.answer, next(each.id for each in self._options if each.arguments == self._kept))
        self.listing = Listing(
            [*items, Item("Keep those marked ●", keep, self.host.keys.shown("yes"), ink=GOOD, action="yes")], index
        )

    def mark(self, option: str) -> None:
        self._kept = arguments(option)
        self._remake(len(self.listing.items) - 1)

    def hints(self) -> list[Hint]:
        return [("accept", "mark"), ("yes", "keep"), ("down", "move")]

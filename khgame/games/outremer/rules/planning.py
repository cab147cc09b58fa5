"""Planning: the sealed plans on the order cross, and the favoured arm."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, arguments
from khgame.engine.wording import listed, plural
from khgame.games.outremer import words
from khgame.games.outremer.content.terms import ORDERS, Order
from khgame.games.outremer.entries import Noted, Planned
from khgame.games.outremer.pieces import Token
from khgame.games.outremer.rules import decks, gains, in_force
from khgame.games.outremer.rules.steps import Automatic, Question
from khgame.games.outremer.state import OutremerState
from khgame.games.outremer.view import HOME, INNER, OUTER, PlanForm, plan_id

_TOKENS: Mapping[str, Token] = {INNER: "basic", OUTER: "outer"}


@lru_cache(maxsize=2048)
def _plans(free: tuple[bool, ...], outer: bool, fees: tuple[int, ...], outer_fee: int, bonus: int) -> dict[str, int]:
    """Every plan, affordable or not, with its cost."""
    costs = {}
    for slots in product(*((HOME, INNER, *[OUTER] * outer) if each else (HOME,) for each in free)):
        placed = len(slots) - slots.count(HOME)
        costs[plan_id(slots)] = placed and max(fees[placed - 1] + outer_fee * slots.count(OUTER) + bonus, 0)
    return costs


def costs(state: OutremerState, seat: str) -> Mapping[str, int]:
    numbers, tokens = state.content.numbers, state.realms[seat].tokens
    free = tuple([order not in tokens for order in ORDERS])
    return _plans(free, not state.last_round, numbers.fees, numbers.outer_fee, in_force.bonus(state, seat, "fee"))


def favoured(inner: Iterable[Order]) -> Order | None:
    counts = Counter(inner)
    fewest = [order for order, count in counts.items() if count == min(counts.values())]
    return fewest[0] if len(fewest) == 1 else None


@frozen
class BeginPlanning(Automatic):
    tag = "begin-planning"

    def run(self, state: OutremerState) -> None:
        content, state.phase = state.content, "planning"
        placed = [order for _ in content.absent for order in decks.sample(state, ORDERS, content.numbers.automa_tokens)]
        state.automa = tuple(sorted(placed, key=ORDERS.index))
        if placed:
            state.record(Noted("automa", what=words.titled(state.automa)))
        state.push(*map(Plan, content.seats), ShowPlans())


@frozen
class Plan(Question):
    tag = "plan"
    topic = "Planning"
    sealed = True

    def options(self, state: OutremerState) -> Sequence[str]:
        coins = state.realms[self.seat].coins
        return [plan for plan, cost in costs(state, self.seat).items() if cost <= coins]

    def answer(self, state: OutremerState, choice: str) -> None:
        state.sealed = {**state.sealed, self.seat: tuple(arguments(choice))}

    def prompt(self, state: OutremerState) -> str:
        return "Place your tokens: inner for this round, or outer for a stronger order next round."

    def place(self, state: OutremerState) -> str | None:
        """The state's city that is in most danger."""
        ranks = gains.safety(state, state.cities_of(self.seat))
        return min(ranks, key=ranks.__getitem__, default=None)

    def public_prompt(self, state: OutremerState) -> str:
        return "Each state seals its plan."

    def caption(self, state: OutremerState, option: str) -> Caption:
        slots, cost = dict(zip(ORDERS, arguments(option), strict=True)), costs(state, self.seat)[option]
        placed = [order.title() + " (outer)" * (slot == OUTER) for order, slot in slots.items() if slot != HOME]
        if not placed:
            return Caption("No token", unsafe=len(self.options(state)) > 1)
        return Caption(f"{listed(placed)}, for {plural(cost, 'coin')}")

    def sheet(self, state: OutremerState) -> PlanForm:
        numbers = state.content.numbers
        now, later = (
            tuple(
                max(numbers.points[order] + more + in_force.bonus(state, self.seat, order, bool(ahead)), 0)
                for order in ORDERS
            )
            for ahead, more in enumerate((0, numbers.enhanced_points))
        )
        return PlanForm(dict(costs(state, self.seat)), now, later)


@frozen
class ShowPlans(Automatic):
    tag = "show-plans"

    def run(self, state: OutremerState) -> None:
        # Each price is the one at which the plan was sealed, though it may depend on a rival's coins.
        for seat, prices in [(seat, costs(state, seat)) for seat in state.initiative]:
            slots, realm = state.sealed[seat], state.realms[seat]
            placed = {order: _TOKENS[slot] for order, slot in zip(ORDERS, slots, strict=True) if slot != HOME}
            more = (plan_id((*slots[:at], INNER, *slots[at + 1 :])) for at, slot in enumerate(slots) if slot == HOME)
            too_dear = any(prices.get(plan, 0) > realm.coins for plan in more)
            state.change(seat, tokens={**realm.tokens, **placed}, coins=realm.coins - prices[plan_id(slots)])
            state.reveal(Planned(seat, placed, prices[plan_id(slots)]))
            for _ in range(slots.count(OUTER)):
                gains.draw_rescript(state, seat)
            if len(placed) == 1 and too_dear:
                gains.achieve(state, seat, "chains")
        state.sealed = {}
        inner = (order for realm in state.realms.values() for order, token in realm.tokens.items() if token != "outer")
        state.favoured = favoured((*inner, *state.automa))
        if state.favoured:
            state.record(Noted("favoured", what=state.favoured.title()))

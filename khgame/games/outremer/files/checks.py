"""Validation of a chapter's content. Each problem starts with the path of the key that it concerns."""

from collections.abc import Iterator
from itertools import combinations

from attrs import fields

from khgame.engine.frozen import key_of
from khgame.engine.loading import constraints
from khgame.games.outremer.achievements import ACHIEVEMENTS
from khgame.games.outremer.content import chronicle
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.cards import Building, Card, Oath, SaracenCard, Spy, Tactic
from khgame.games.outremer.content.effects import Effect, Grant, GrantOrChoice, Outcome
from khgame.games.outremer.content.scenario import Scenario, kind_in
from khgame.games.outremer.content.terms import FEWEST_SEATS, HALVES, MOST_SEATS, ORDERS, Cost, Gain
from khgame.games.outremer.pieces import MANEUVERS
from khgame.games.outremer.rules import oaths, setup

MOST_CITIES, MOST_CARDS, MOST_EFFECTS, MOST_SPACES, MOST_TOKENS, MOST_STARTING_TACTICS = 20, 100, 6, 24, 12, 6
#: A plate on the map takes this much room.
_APART_X, _APART_Y = 14, 3
_KINDS = (
    "buildings",
    "tactics",
    "saracen_tactics",
    "commander",
    "rescripts",
    "spies",
    "governors",
    "events",
    "oaths",
    "epithets",
)
_IN_BATTLE = {"versus", "rally", "kill", "rout", "edge", "volley"}
_OF_THE_BOARD = {"saracens", "rate", "oaths", "zengi"}
_OF_A_STATE = {"if", "lead", "pay", "else", "per", "each", "enhance", "unrest", "unmask", "gain", "who"}


def problems(content: Content) -> list[str]:
    """Of content from a save."""
    return scenario_problems(content.scenario) or list(_seats(content))


def scenario_problems(scenario: Scenario) -> list[str]:
    """Each round of checks can count on the ones before it."""
    for check in (_sizes, _board, _cards, _decks):
        if found := list(check(scenario)):
            return found
    return []


def _sizes(scenario: Scenario) -> Iterator[str]:
    limits = {"cities": MOST_CITIES, "links": MOST_CITIES * 4, "sainthood": MOST_SPACES, "raid_tokens": MOST_TOKENS}
    for key, most in (limits | dict.fromkeys((*_KINDS, "bulls"), MOST_CARDS)).items():
        if len(getattr(scenario, key)) > most:
            yield f"{key}: more than the limit of {most}"
    for name, parts in scenario.decks.items():
        if len(parts) > MOST_EFFECTS:
            yield f"decks.{name}: more than the limit of {MOST_EFFECTS} parts"
    if not FEWEST_SEATS <= len(scenario.states) <= MOST_SEATS:
        yield f"states: give from {FEWEST_SEATS} to {MOST_SEATS}"
    yield from constraints.problems(scenario, {"city": scenario.cities})


def _board(scenario: Scenario) -> Iterator[str]:
    numbers, sites = scenario.numbers, scenario.cities
    for key in ("points", "order_goods"):
        yield from (f"numbers.{key}: {order} is missing" for order in ORDERS if order not in getattr(numbers, key))
    for key, given in (("numbers.raid_power", numbers.raid_power), ("raid_tokens", scenario.raid_tokens)):
        if len(given) < numbers.rounds:
            yield f"{key}: give one for each of the {numbers.rounds} rounds"
    if len(scenario.sainthood) <= len(scenario.states):
        yield "sainthood: the track needs more spaces than there are states"
    for number, gain in enumerate(scenario.sainthood, 1):
        if "steps" in gain or min(gain.values(), default=0) < 0:
            yield f"sainthood[{number}]: a space cannot give steps, or take anything away"
    if [site.zone for site in sites.values()].count("centre") != 1:
        yield 'cities: just one must have the zone "centre"'
    for (_, one), (id, other) in combinations(sites.items(), 2):
        if abs(one.x - other.x) < _APART_X and abs(one.y - other.y) < _APART_Y:
            yield f"cities.{id}: too near {one.name}: keep {_APART_X} apart in x, or {_APART_Y} in y"
    if max(numbers.raid_garrison, *(site.saracen_units for site in sites.values()), 0) > numbers.max_saracens:
        yield "numbers.max_saracens: it is less than a city's `saracen_units`, or than `raid_garrison`"
    yield from (
        f"links[{at}]: a city cannot be linked to itself" for at, (a, b) in enumerate(scenario.links, 1) if a == b
    )
    reached = next(iter(Content(scenario, ()).distance.values()), {})
    yield from (f"cities.{id}: no links join it to the rest" for id in sites if id not in reached)
    capitals = [each.capital for each in scenario.states.values()]
    for id, each in scenario.states.items():
        if capitals.count(each.capital) > 1:
            yield f"states.{id}.capital: another state has it too"
        if each.units > numbers.max_units or each.bishops > numbers.max_bishops:
            yield f"states.{id}: more than `max_units` or `max_bishops`"
    if len(sites) < 2 * len(capitals) + 1:
        yield "cities: there must be more than two for each state"


def _used(effect: Effect) -> set[str]:
    plain = Effect()
    return {key_of(each) for each in fields(Effect) if getattr(effect, each.name) != getattr(plain, each.name)}


def _gain(path: str, gain: Gain) -> Iterator[str]:
    yield from (f"{path}: {thing} cannot be lost" for thing in ("steps", "spies") if gain.get(thing, 0) < 0)


def _cost(path: str, cost: Cost) -> Iterator[str]:
    if "rescripts" in cost and cost.keys() - {"rescripts", "coins", "units"}:
        yield f"{path}: a cost cannot ask for both rescripts and goods"


def _effect(path: str, effect: Effect, allowed: set[str], whom: tuple[str, ...]) -> Iterator[str]:
    used = _used(effect)
    yield from (f"{path}.{key}: it would do nothing here" for key in sorted(used - allowed))
    yield from (
        *_gain(f"{path}.gain", effect.gain),
        *_gain(f"{path}.else", effect.else_),
        *_cost(f"{path}.pay", effect.pay),
    )
    if effect.who not in (None, *whom):
        yield f"{path}.who: here it can be {' or '.join(whom)}"
    if not (effect.fights or effect.power or effect.bonus or effect.touches_state or effect.touches_board):
        yield f"{path}: it has no verb"
    if effect.bonus and (used - {"bonus", "who", "if", "lead"} or effect.who == "rival"):
        yield (
            f"{path}.bonus: it lasts while the card is in force, so give it an effect of its own, with no `on` or `pay`"
        )
    if (effect.else_ and not effect.pay) or (effect.per and not effect.gain):
        yield f"{path}: `else` needs `pay`, and `per` needs `gain`"
    if effect.pay and effect.volley and used - {"pay", "volley", "versus"}:
        yield f"{path}: a volley that is paid for can do nothing else"
    if effect.on == "end" and (used - {"on", "if", "lead", "per", "each", "gain"} or set(effect.gain) != {"influence"}):
        yield f"{path}: at the end an effect can only gain influence"
    if effect.on and effect.on.startswith("target_") and "target" not in whom:
        yield f"{path}.on: only a spy has a target"
    if effect.touches_board and (effect.on or used & {"if", "lead", "pay"}):
        yield f"{path}: what changes the board happens as the event is turned, with no `on` and no guard"


def _card(path: str, kind: str, card: Card) -> Iterator[str]:
    own = _OF_A_STATE | {"on", "bonus"} | (_OF_THE_BOARD if kind == "events" else set())
    whom = ("employer" if card.rebel else "target",) if isinstance(card, Spy) else ("last",) * (kind == "events")
    if len(card.effects) > MOST_EFFECTS:
        yield f"{path}.effects: more than the limit of {MOST_EFFECTS}"
    if card.effects and isinstance(card, SaracenCard | Oath):
        yield f"{path}.effects: they would do nothing here"
    for number, effect in enumerate(card.effects[:MOST_EFFECTS], 1):
        yield from _effect(f"{path}.effects[{number}]", effect, own, (*whom, "rival"))
        once = effect.on is None and not effect.bonus
        if once and isinstance(card, Spy):
            yield f"{path}.effects[{number}]: a spy's or a rebel's effect needs `on`, unless it is a bonus"
        if effect.on == "end" and (kind in ("events", "rescripts") or getattr(card, "metal", "") == "gold"):
            yield f"{path}.effects[{number}].on: this card is no longer in force at the end"
        if effect.oaths and number > 1:
            yield f"{path}.effects[{number}].oaths: oaths must be the event's first effect"
    if isinstance(card, Tactic | SaracenCard):
        yield from _halves(path, kind, card)
    if isinstance(card, Building | Spy):
        yield from _cost(path, card.cost if isinstance(card, Building) else card.quell)
    if isinstance(card, Oath):
        task = card.task
        yield from (*_cost(f"{path}.task.pay", task.pay), *_gain(f"{path}.reward", card.reward))
        if [bool(task.pay), bool(task.order), bool(task.deed)].count(True) != 1 or bool(task.order) != bool(
            task.points
        ):
            yield f"{path}.task: give just one of `pay`, `deed`, or `order` with `points`"
    if card.copies > 1 and kind in ("governors", "epithets"):
        yield f"{path}.copies: there is only one of each"


def _halves(path: str, kind: str, card: Tactic | SaracenCard) -> Iterator[str]:
    for half in HALVES:
        effect = getattr(card, half)
        if isinstance(card, Tactic):
            yield from _effect(f"{path}.{half}", effect, _IN_BATTLE | _OF_A_STATE, ("enemy",))
        else:
            verbs = {"power"} if (kind, half) == ("commander", "top") else _IN_BATTLE - {"versus"}
            yield from _effect(f"{path}.{half}", effect, verbs | {"who", "gain"}, ("enemy",))
            if effect.gain and not effect.who:
                yield f'{path}.{half}.gain: the Saracens own nothing, so add who = "enemy"'


def _outcome(path: str, outcome: Outcome) -> Iterator[str]:
    if len(outcome) > MOST_EFFECTS or sum(bool(each.choose) for each in outcome) > 1:
        yield f"{path}: give at most {MOST_EFFECTS} things, and one `choose`"
    if any(len(branches) > MOST_EFFECTS for each in outcome for branches in (each.choose, *each.choose)):
        yield f"{path}: a `choose` has more than the limit of {MOST_EFFECTS}"
    for grant in (*outcome, *(each for choice in outcome for branch in choice.choose for each in branch)):
        kind = GrantOrChoice if isinstance(grant, GrantOrChoice) else Grant
        if sum(bool(getattr(grant, each.name)) for each in fields(kind)) != 1:
            yield f"{path}: give one verb in each table"
        if grant.cards and grant.cards.market and grant.cards.deck == "rescripts":
            yield f"{path}: there are no rescripts in the market"
        yield from _gain(path, grant.gain)


def _cards(scenario: Scenario) -> Iterator[str]:
    for kind in _KINDS:
        for id, card in scenario.cards(kind).items():
            yield from _card(f"{kind}.{id}", kind, card)
    if sum(card.copies for card in scenario.tactics.values() if not card.tier) > MOST_STARTING_TACTICS:
        yield f"tactics: more than the limit of {MOST_STARTING_TACTICS} of tier 0"
    numbers = [bull.number for bull in scenario.bulls.values()]
    for id, bull in scenario.bulls.items():
        if numbers.count(bull.number) > 1:
            yield f"bulls.{id}.number: another bull has it too"
        for key, outcome in (("a.outcome", bull.a.outcome), ("b.low", bull.b.low), ("b.high", bull.b.high)):
            yield from _outcome(f"bulls.{id}.{key}", outcome)
            if any(each.level and (each.level.units or 0) > scenario.numbers.max_saracens for each in outcome):
                yield f"bulls.{id}.{key}: more units than `max_saracens`"


def _decks(scenario: Scenario) -> Iterator[str]:
    sizes, seats = dict[str, int](), len(scenario.states)
    for name, parts in scenario.decks.items():
        for number, part in enumerate(parts, 1):
            cards = scenario.cards_in(name, part)
            sizes[name] = sizes.get(name, 0) + min(len(cards), part.take or len(cards))
            if not cards:
                yield f"decks.{name}[{number}]: none of the {kind_in(name).replace('_', ' ')} is of that set and tier"
            if part.take and (
                kind_in(name) not in ("buildings", "tactics") or any(each.take for each in parts[: number - 1])
            ):
                yield f"decks.{name}[{number}].take: it is only for one part of a deck of buildings or tactics"
    least = {
        "events": 1,
        "governors": (setup.DEALT + 1) * seats,
        "saracen_tactics": MANEUVERS + 1,
        "commander": int(bool(scenario.finale)),
    }
    yield from (f"decks.{name}: it needs {count} cards" for name, count in least.items() if sizes.get(name, 0) < count)
    if 0 < sizes.get("oaths", 0) < oaths.DEALT * seats:
        yield f"decks.oaths: it needs {oaths.DEALT} cards for each state"
    if len(scenario.bulls) < (setup.DEALT + scenario.outcomes) * seats:
        yield f"bulls: there must be {setup.DEALT + scenario.outcomes} for each state"


def _seats(content: Content) -> Iterator[str]:
    scenario, record = content.scenario, content.chronicle
    if len(content.seats) < FEWEST_SEATS or list(content.seats) != [
        id for id in scenario.states if id in content.seats
    ]:
        yield "seats: they are not the chapter's states"
    if record is None:
        return
    if record.format > chronicle.FORMAT:
        yield (
            f"chronicle: it is of format {record.format}, from a later release, and this one reads up to"
            f" {chronicle.FORMAT}"
        )
    yield from constraints.problems(record, {"bull": scenario.bulls, "epithet": scenario.epithets}, "chronicle")
    lines = [each for chapter in record.chapters for each in chapter.states.values()]
    numbers = {*content.players.values(), *(each.player for each in lines)}
    if content.players.keys() != set(content.seats) or not numbers <= set(range(len(record.players))):
        yield "chronicle: its players are not those of the seats"
    if any(id not in ACHIEVEMENTS for each in lines for id in each.achievements):
        yield "chronicle: it has an unknown achievement"

"""A card's text, made from its effects."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from khgame.engine.wording import listed, plural
from khgame.games.outremer import words
from khgame.games.outremer.content.cards import Building, Bull, Card, Epithet, Oath, Rescript, SaracenCard, Spy, Tactic
from khgame.games.outremer.content.effects import Effect, FreeCards, Grant, GrantOrChoice
from khgame.games.outremer.content.terms import COLOURS, ORDERS

#: Each measure, for one and for several.
MEASURES = {
    "cities": ("city", "cities"),
    "inner_cities": ("inner city", "inner cities"),
    "outer_cities": ("outer city", "outer cities"),
    "homs": ("Homs", "Homs"),
    "levels": ("city level", "city levels"),
    "great_cities": ("city of level 3", "cities of level 3"),
    "city_colours": ("colour of city", "colours of city"),
    "frontier": ("Saracen city linked to yours", "Saracen cities linked to yours"),
    "holy_lands": ("holy land", "holy lands"),
    "holy_homs": ("Homs as a holy land", "Homs as a holy land"),
    "bishops": ("bishop", "bishops"),
    "ranks": ("bishop's rank", "bishops' ranks"),
    "units": ("unit", "units"),
    "coins": ("coin", "coins"),
    "goods": ("good", "goods"),
    "rescripts": ("rescript in hand", "rescripts in hand"),
    "spies": ("active spy", "active spies"),
    "buildings": ("building", "buildings"),
    "great_buildings": ("building III-IV", "buildings III-IV"),
    "building_colours": ("colour of building", "colours of building"),
    "tactics": ("tactic I-IV", "tactics I-IV"),
    "one_colour": ("card of your commonest colour", "cards of one colour"),
    "wins": ("win in war", "wins in war"),
    "captures": ("capture", "captures"),
    "raises": ("level raised", "levels raised"),
    "enhanced": ("enhanced order", "enhanced orders"),
    "steps": ("sainthood step", "sainthood steps"),
}
_MOMENTS: Mapping[str | None, str] = {
    **{order: f"after your {order.title()}" for order in ORDERS},
    **{f"target_{order}": f"after the target's {order.title()}" for order in ORDERS},
    "win": "when you capture a city or beat an attack",
    "hold": "when you hold against a raid",
    "target_win": "when the target captures a city or beats an attack",
    "target_hold": "when the target holds against a raid",
    "income": "at Income",
    "end": "at the end",
}
_WHO: Mapping[str | None, str] = {
    "target": "the target",
    "employer": "the employer",
    "enemy": "the enemy",
    "rival": "a rival that you name",
}
_FIGURES: Mapping[str, str] = {**{order: order.title() for order in ORDERS}, "fee": "to a plan's cost"}
_PLACES = {
    "capital": "your capital",
    "homs": "Homs",
    "any_inner": "an inner city",
    "near_inner": "your inner neighbour",
    "near_outer": "an outer neighbour",
    "all_near_outer": "both outer neighbours",
    "all_near": "all three neighbours",
}
_WORKSHOPS = {
    "chosen": "a chosen colour",
    "own": "your colour",
    "other": "a colour not your own",
    "drawn": "that card's colour",
}
_DEEDS = {
    "win": "capture a city or beat an attack",
    "spy_on_third": "set a spy on a third state",
    "attack_third": "attack a third state's city",
    "bishop_to_third": "move a bishop into a third state's city",
}
_APPOINTMENTS = {"offer": "pick your governor, and offer each rival one", "impose": "appoint every state's governor"}


def counted(count: int, measure: str, bare: bool = False) -> str:
    """With `bare`, one of a thing has no figure."""
    name = MEASURES[measure][count != 1]
    return name if count == 1 and (bare or "homs" in measure) else f"{count} {name}"


def needs(measures: Mapping[Any, int]) -> str:
    return listed(counted(measures[each], each) for each in MEASURES if each in measures)


def _gain(effect: Effect) -> str:
    who = _WHO.get(effect.who)
    text = f"{who} {words.gain_or_loss(effect.gain, ('gains', 'loses'))}" if who else words.gain_or_loss(effect.gain)
    return text + (f" per {counted(effect.each, effect.per, True)}" if effect.per else "")


def _verbs(effect: Effect) -> Iterator[str]:
    for verb in ("rally", "kill", "rout", "edge", "volley"):
        if count := getattr(effect, verb):
            yield f"{verb} {count}"
    if effect.power:
        yield f"+{effect.power} power"
    if effect.gain:
        yield _gain(effect)
    if effect.bonus:
        figures = listed(f"{value:+} {_FIGURES.get(name, name)}" for name, value in sorted(effect.bonus.items()))
        yield figures + (f" for {_WHO[effect.who]}" if effect.who in _WHO else "")
    if effect.enhance:
        yield f"enhance {plural(effect.enhance, 'basic token')}"
    if effect.unrest:
        yield f"stir unrest {effect.unrest} in a rival's city"
    if effect.unmask:
        yield "discard a spy or rebel" if effect.unmask == "own" else "make any state discard a spy or rebel"
    if effect.saracens:
        yield f"each Saracen city {'gains' if effect.saracens > 0 else 'loses'} {plural(abs(effect.saracens), 'unit')}"
    if effect.rate:
        yield "trade rates: " + ", ".join(f"{each} {effect.rate[each]:+}" for each in COLOURS if each in effect.rate)
    if effect.oaths:
        yield "oaths are sworn"
    if effect.zengi:
        yield f"Zengi moves to the nearest Saracen {effect.zengi} city"


def of_verbs(effect: Effect) -> str:
    return ", ".join(_verbs(effect))


def of_effect(effect: Effect) -> str:
    guards = [
        _MOMENTS.get(effect.on),
        effect.who == "last" and "for the state with least influence",
        effect.versus and "against Saracens",
        effect.if_ and f"with {needs(effect.if_)}",
        effect.lead and f"if you alone lead in {MEASURES[effect.lead][1]}",
    ]
    text = of_verbs(effect)
    if effect.else_:
        text = f"you must pay {words.things(effect.pay)}: {text}; if you cannot, {words.gain_or_loss(effect.else_)}"
    elif effect.pay:
        text = f"you may pay {words.things(effect.pay)}: {text}"
    return ", ".join([*(each for each in guards if isinstance(each, str)), text])


def of_task(oath: Oath) -> str:
    task = oath.task
    if task.order:
        return f"give up {plural(task.points, 'point')} of a {task.order.title()}"
    return _DEEDS[task.deed] if task.deed else f"pay {words.things(task.pay)}"


def of_oath(oath: Oath) -> str:
    return f"The vassal must {of_task(oath)}. Then the sovereign gains {words.things(oath.reward)}."


def of_halves(card: Tactic | SaracenCard) -> str:
    return f"{of_effect(card.top)} / {of_effect(card.bottom)}"


def of_card(card: Card) -> str:
    """All that it does, but not what it costs."""
    if isinstance(card, Oath):
        return of_oath(card)
    parts = [of_halves(card)] if isinstance(card, Tactic | SaracenCard) else []
    parts += map(of_effect, card.effects)
    if isinstance(card, SaracenCard) and card.middle:
        parts.append("then Zengi comes or, if he is here, rally 2")
    if isinstance(card, Building) and card.influence:
        parts.append(f"scores {card.influence}")
    if isinstance(card, Rescript) and card.symbols:
        parts.append(f"or pays {words.things(card.symbols)}")
    if isinstance(card, Spy) and card.rebel:
        parts = ["a rebel, for a rival's slot", *parts, f"quelled for {words.things(card.quell)}"]
    if isinstance(card, Epithet) and card.metal == "gold":
        parts[:1] = [f"once a game, {part}" for part in parts[:1]]
    return " ".join(map(words.sentence, parts))


def of_conditions(bull: Bull) -> tuple[str, str]:
    return (
        f"{bull.a.influence} for {needs(bull.a.if_)}",
        f"{bull.b.influence} per {counted(bull.b.each, bull.b.per, True)}",
    )


def of_bull(bull: Bull) -> str:
    return "{}, or {}.".format(*of_conditions(bull))


def _free_cards(cards: FreeCards) -> str:
    noun = plural(cards.n, ("" if cards.market else "random ") + cards.deck.removesuffix("s"))
    colour = {"chosen": " of a chosen colour", "different": " of different colours", None: ""}[cards.colour]
    return f"{noun} {'-'.join(words.TIERS[tier] for tier in cards.tiers)}{colour}" + " from the market" * cards.market


def _granted(grant: Grant) -> Iterator[str]:
    if grant.gain:
        yield words.gain_or_loss(grant.gain)
    if grant.cards:
        yield _free_cards(grant.cards)
    if grant.city:
        yield f"take {_PLACES[grant.city.where]}, with {plural(grant.city.units, 'unit')}"
    if level := grant.level:
        yield f"{_PLACES[level.where]} at level {level.to}" + (
            f" with {plural(level.units, 'unit')}" if level.units else ""
        )
    if grant.bishop:
        yield f"a bishop in {_PLACES[grant.bishop]}"
    if shop := grant.workshop:
        yield f"a workshop of {_WORKSHOPS.get(shop.good, shop.good)} in {_PLACES[shop.where]}"
    if grant.token:
        yield f"your {grant.token.order.title()} token starts on the cross" + ", enhanced" * grant.token.enhanced
    if grant.peek:
        yield f"see and reorder {grant.peek} raid tokens"
    if grant.appoint:
        yield _APPOINTMENTS[grant.appoint]
    if isinstance(grant, GrantOrChoice) and grant.choose:
        yield " or ".join(map(of_outcome, grant.choose))


def of_outcome(grants: Iterable[Grant]) -> str:
    texts = Counter(text for grant in grants for text in _granted(grant))
    return "; ".join(text + {1: "", 2: ", twice"}.get(count, f", {count} times") for text, count in texts.items())

"""The parts of a scenario that trial games should see in action."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve
from cattrs import Converter

from khgame.engine.frozen import frozen
from khgame.engine.trials import Part, changed
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.scenario import Victory
from khgame.games.kingdom.files import loading
from khgame.games.kingdom.rules import hands, victory
from khgame.games.kingdom.rules.actions import ChooseCard, ChooseUse
from khgame.games.kingdom.state import KingdomState


@frozen
class _Muted(Effect):
    """It can be played just when the effect can, and does nothing."""

    effect: Effect
    silent = True

    def possible(self, state: KingdomState, side: str) -> bool:
        return self.effect.possible(state, side)

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        if not self.effect.silent:
            hands.reveal(state)

    def text(self, content: Content) -> str:
        return self.effect.text(content)

    def castle_sites(self, content: Content) -> Sequence[str]:
        return [space for part in self.effect.parts() for space in part.castle_sites(content)]


def _each_muted(effects: tuple[Effect, ...]) -> Iterator[tuple[int, tuple[Effect, ...]]]:
    for index, effect in enumerate(effects):
        if not effect.by_hand:
            yield index + 1, (*effects[:index], _Muted(effect, if_able=effect.if_able), *effects[index + 1 :])


def _play(id: str, state: KingdomState) -> str | None:
    step = state.stack[-1]
    if isinstance(step, ChooseUse):
        return "event" if step.card == id else None
    if isinstance(step, hands.Window) and step.timing != "siege":
        return "card:" + id
    return (
        "card:" + id if isinstance(step, ChooseCard) and hands.may_play_event(state, step.seat, id, "action") else None
    )


def _has_decided(each: Victory, state: KingdomState) -> bool:
    return state.result is not None and state.result.reason.startswith(f"{each.name}.") and victory.is_met(state, each)


def parts(converter: Converter, content: Content) -> Iterator[Part]:
    scenario = content.scenario
    common = loading.shipped(converter, "cards/common.toml", loading.CardFile)
    usual = {**common.cards, **loading.shipped(converter, "cards/scenario.toml", loading.CardFile).cards}
    for id, card in content.cards.items():
        if id in usual and (card.effects, card.needs, card.timing) == (
            usual[id].effects,
            usual[id].needs,
            usual[id].timing,
        ):
            continue
        for number, effects in _each_muted(card.effects):
            yield Part(
                f"card.{id}.effects[{number}]: this effect of {card.name!r} never did anything",
                evolve(content, cards={**content.cards, id: evolve(card, effects=effects)}),
                prefers=partial(_play, id),
                whole="" if card.by_hand else f"card.{id}: the event of {card.name!r} never did anything",
            )
    for id, event in changed(content.siege_events, common.siege_events).items():
        for number, effects in _each_muted(event.effects):
            yield Part(
                f"siege_events.{id}.effects[{number}]: this effect of {event.name!r} never did anything",
                evolve(content, siege_events={**content.siege_events, id: evolve(event, effects=effects)}),
                whole=f"siege_events.{id}: {event.name!r} never did anything",
            )
    for number, rule in enumerate(scenario.special, 1):
        hooks = {name for name, rules in content.hooks.items() if rule in rules}
        if rule in content.special and not (scenario.position and hooks <= {"set_up", "prepare"} and "set_up" in hooks):
            others = tuple(each for each in scenario.special if each is not rule)
            without = evolve(content, scenario=evolve(scenario, special=others))
            yield Part(f"special[{number}]: the {rule.tag!r} rule never acted", without)
    for number, each in enumerate(scenario.victory, 1):
        yield Part(f"victory[{number}]: {each.name!r} never decided a game", met=partial(_has_decided, each))

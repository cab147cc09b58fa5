"""The two panels that narrow as the player types: find a place, and the palette of commands."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from khgame.tui.kit.listing import Item
from khgame.tui.kit.matching import best_matches, best_named_matches
from khgame.tui.kit.panels import Finder, Panel
from khgame.tui.kit.scene import Scene


def places(names: Mapping[str, Sequence[str]], go_to: Callable[[str], object]) -> Panel:
    ordered = sorted(names, key=lambda place: names[place][0])

    def item(place: str, name: str) -> Item:
        usual = names[place][0]
        return Item(usual if name == usual else f"{usual} ({name})", partial(go_to, place), place=place)

    def found(typed: str) -> list[Item]:
        return [item(*match) for match in best_named_matches(typed, ordered, names.__getitem__)]

    return Finder("Find a place", found)


def palette(scene: Scene) -> Panel:
    def run(action: str) -> None:
        scene.panels.clear()
        scene.act(action)

    def found(typed: str) -> list[Item]:
        offered = [action for action in scene.keys.actions.values() if action.listed and scene.can(action.id)]
        matches = best_matches(typed, offered, lambda action: (action.label, action.about))
        return [Item(each.about, partial(run, each.id), note=scene.keys.shown(each.id)) for each in matches]

    return Finder("Commands", found, wide=True)

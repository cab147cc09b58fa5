"""The form that sets a game up, in the menu and in a server's lobby."""

from functools import partial
from typing import Generic, TypeVar

from khgame import catalog
from khgame.engine.match_settings import Mode
from khgame.engine.ruleset import Setting, Synopsis
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu
from khgame.tui.kit.scene import Scene
from khgame.tui.kit.text import BLANK, FAINT, Row, indented
from khgame.tui.play.seating import MODES, choice_of

#: Who has a seat, as the form's user records it.
Holder = TypeVar("Holder")


def side_rows(synopsis: Synopsis, width: int) -> list[Row]:
    sides = (f"{seat.title()}: {who}" for seat, who in synopsis.sides.items() if who)
    return [row for side in sides for row in indented(side, width, FAINT, 1)]


class SetupForm(Menu, Generic[Holder]):
    """The options come first, since they can change the seats."""

    def __init__(self, scene: Scene, source: str, synopsis: Synopsis, mode: Mode, wide: bool = False) -> None:
        self.scenario, self.synopsis, self.mode = source, synopsis, mode
        self._scene = scene
        self._values = {name: setting.default for name, setting in synopsis.settings.items()}
        self.holders: dict[str, Holder] = {}
        self._fill_seats()
        super().__init__(synopsis.heading, self._items, stay=True, wide=wide)

    def usual_holder(self, first: bool) -> Holder:
        raise NotImplementedError

    def start_item(self) -> Item:
        raise NotImplementedError

    def seat_item(self, seat: str) -> Item:
        raise NotImplementedError

    def after_option(self, name: str, setting: Setting) -> list[Item]:
        return []

    def last_items(self) -> list[Item]:
        return []

    def mode_item(self) -> Item:
        return choice_of(self._scene, "Table", self.mode, MODES, partial(setattr, self, "mode"))

    @property
    def options(self) -> dict[str, str]:
        return {name: self._values[name] for name in self.synopsis.applying(self._values)}

    def set_option(self, name: str, value: str) -> None:
        values = {**self._values, name: value}
        self.synopsis = catalog.synopsis(self.scenario, {each: values[each] for each in self.synopsis.applying(values)})
        self._values = values
        self._fill_seats()

    def _fill_seats(self) -> None:
        seats = enumerate(self.synopsis.sides)
        self.holders = {seat: self.holders.get(seat, self.usual_holder(not index)) for index, seat in seats}

    def _items(self) -> list[Item]:
        items = [self.start_item()]
        for name, setting in self.synopsis.applying(self._values).items():
            values, take = dict.fromkeys(setting.values, ""), partial(self.set_option, name)
            items.append(choice_of(self._scene, setting.label, self._values[name], values, take, setting.about))
            items += self.after_option(name, setting)
        return [*items, *map(self.seat_item, self.holders), *self.last_items()]

    def rows(self, width: int, height: int) -> list[Row]:
        return [*super().rows(width, height), BLANK, *side_rows(self.synopsis, width)]

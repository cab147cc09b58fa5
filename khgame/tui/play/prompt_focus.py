"""Which keys reach a prompt: the arrow keys while its list has the focus, and the letters of a name as it is typed."""

from collections.abc import Callable

from khgame.engine.loading.names import simplified
from khgame.tui.kit.panels import Hint
from khgame.tui.play.prompt import Prompt

_LIST_MOVES = {"up": "previous", "down": "next"}


class PromptFocus:
    """It is made afresh for each question. Typing a name only marks a choice: Enter takes it."""

    def __init__(self, prompt: Prompt, has_map: bool) -> None:
        self._prompt, self._has_map = prompt, has_map
        #: What has been typed of a name.
        self.typed = ""
        self._match = 0
        #: The player has gone from the list to the map with the left or right arrow key.
        self._on_map = False

    @property
    def typing(self) -> bool:
        return bool(self.typed)

    @property
    def _in_list(self) -> bool:
        return not (self._prompt.on_map or self._on_map) and len(self._prompt.listing.items) > 1

    def leave_name(self) -> None:
        self.typed = ""

    def hints(self) -> list[Hint]:
        if self.typing:
            more = [("next", "another")] * (len(self._matches(self.typed)) > 1)
            return [("accept", "choose"), *more, ("back", "stop typing")]
        if self._on_map:
            return [*(hint for hint in self._prompt.hints() if hint[0] != "down"), ("next", "list")]
        return [*self._prompt.hints(), *[("right", "map")] * (self._in_list and self._has_map)]

    def _matches(self, typed: str) -> list[tuple[str, Callable[[], object]]]:
        """Names that begin so come first, and then those with a later word that does."""
        wanted, named = simplified(typed), self._prompt.by_name()
        first = [each for each in named if simplified(each[0]).startswith(wanted)]
        later = (each for each in named if each not in first)
        words = ((each, each[0].replace("-", " ").split()) for each in later)
        return first + [each for each, parts in words if any(simplified(part).startswith(wanted) for part in parts)]

    def _type(self, typed: str, match: int = 0) -> bool:
        found = self._matches(typed)
        if found:
            self.typed, self._match, self._on_map = typed, match % len(found), False
            found[self._match][1]()
        return bool(found)

    def pick(self, key: str) -> bool:
        if not self.typing:
            begins_name = len(key) == 1 and key.isalpha() and not key.islower()
            return (begins_name and self._type(key)) or self._prompt.pick(key) or (begins_name and self._refuse(key))
        if key == "backspace":
            self.typed = self.typed[:-1]
            return not self.typed or self._type(self.typed)
        letter = " " if key == "space" else key
        if len(letter) > 1 or (
            letter.isascii() and not letter.isalpha() and letter not in " -'" and not self._fits(letter)
        ):
            # Any other key ends the name, and does what it always does.
            if len(letter) == 1 and self._prompt.pick(letter):
                self.typed = ""
                return True
            return False
        if letter == self.typed:
            return self._type(letter, self._match + 1)
        if not (self._type(self.typed + letter) or (letter.isupper() and self._type(letter))):
            self._refuse(self.typed + letter)
        return True

    def _fits(self, letter: str) -> bool:
        """Whether a digit goes on with the name, as in "Knights 2"."""
        return letter.isdigit() and bool(self._matches(self.typed + letter))

    def _refuse(self, typed: str) -> bool:
        back = self._prompt.host.keys.shown("back")
        self._prompt.host.say(
            f"No choice begins with {typed}. {f'{back} stops typing.' if self.typing else 'Is Caps Lock on?'}"
        )
        return True

    def act(self, action: str) -> bool:
        if self.typing and action in ("next", "previous") and len(self._matches(self.typed)) > 1:
            return self._type(self.typed, self._match + (1 if action == "next" else -1))
        was_typing, self.typed = self.typing, ""
        if was_typing and action == "back":
            return True
        if self._on_map and action in ("back", "next", "previous"):
            self._on_map = False
            if action == "back" or self._prompt.listing.marked:
                return True
        if self._prompt.act(action):
            return True
        if self._in_list and action in _LIST_MOVES:
            return self._prompt.act(_LIST_MOVES[action])
        self._on_map = self._on_map or (self._in_list and self._has_map and action in ("left", "right"))
        return False

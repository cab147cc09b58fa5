"""Which keys reach a prompt: the arrow keys while its list has the focus, and the letters of a name as it is typed."""

from collections.abc import Callable

from khgame.engine.loading.names import simplified
from khgame.tui.kit.panels import Hint
from khgame.tui.play.prompt import Prompt

_LIST_MOVES = {"up": "previous", "down": "next"}
_LONGEST = 30
#: Where a prompt offers this, Esc cancels what the name has marked as well as ending it.
_CANCEL = ("back", "cancel")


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
            found = len(self._matches(self.typed))
            return [
                *[("accept", "choose")] * (found > 0),
                *[("next", "another")] * (found > 1),
                _CANCEL if _CANCEL in self._prompt.hints() else ("back", "stop typing"),
            ]
        hints = self._prompt.hints()
        if self._on_map:
            return [*(hint for hint in hints if hint[0] != "down"), ("next", "list")]
        free = self._in_list and self._has_map and all(action != "right" for action, _ in hints)
        return [*hints, *[("right", "map")] * free]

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

    def _type_on(self, typed: str) -> None:
        """A name that is no choice's takes the mark away, so that Enter cannot take one that only began alike."""
        if typed and not self._type(typed):
            self._prompt.unmark()
            self._say_no_choice(typed)
        self.typed = typed

    def _say_no_choice(self, typed: str) -> None:
        words = ((item, simplified(word)) for item in self._prompt.listing.items for word in item.label.split())
        refused = next((item for item, word in words if not item.run and word.startswith(simplified(typed))), None)
        if refused and refused.details:
            self._prompt.host.say(f"{refused.label}: {refused.details[0]}")
        else:
            self._prompt.host.say(f"No choice begins with {typed}.")

    def pick(self, key: str) -> bool:
        letter = " " if key == "space" else key
        if not self.typing:
            if len(key) > 1 or not key.isalpha() or key.islower():
                return self._prompt.pick(key)
            if not (self._type(key) or self._prompt.pick(key)):
                self._type_on(key)
        elif key == "backspace":
            self._type_on(self.typed[:-1])
        elif len(letter) > 1 or not self._continues(letter):
            # Any other key ends the name, and does what it always does.
            if len(letter) > 1 or not self._prompt.pick(letter):
                return False
            self.typed = ""
        elif letter == self.typed and self._matches(letter):
            self._type(letter, self._match + 1)
        elif letter.isupper() and len(self.typed) == 1 and not self._matches(self.typed + letter):
            # One capital after another is a change of mind, unless the two begin a name, as with Caps Lock on.
            self.typed = ""
            self.pick(letter)
        else:
            self._type_on((self.typed + letter)[:_LONGEST])
        return True

    def _continues(self, letter: str) -> bool:
        """Whether a character goes on with the name. A digit does only in one such as "Knights 2"."""
        if letter.isdigit():
            return bool(self._matches(self.typed + letter))
        return letter.isalpha() or not letter.isascii() or letter in " -'"

    def act(self, action: str) -> bool:
        if self.typing and action in ("next", "previous") and len(self._matches(self.typed)) > 1:
            return self._type(self.typed, self._match + (1 if action == "next" else -1))
        if self.typing and action == "accept" and not self._matches(self.typed):
            self._say_no_choice(self.typed)
            self.typed = ""
            return True
        was_typing, self.typed = self.typing, ""
        if was_typing and action == "back" and _CANCEL not in self._prompt.hints():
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

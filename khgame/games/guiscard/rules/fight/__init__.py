"""The rules of a fight, which are the same by hand and by the drill."""

"""The former name of `constraints`."""

from khgame.engine.loading.constraints import Names, Shaped, Within, problems

__all__ = ["Names", "Shaped", "Within", "problems"]

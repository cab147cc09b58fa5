"""The record of a game, and the ways of going back through it."""

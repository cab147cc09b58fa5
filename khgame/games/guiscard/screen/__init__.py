"""Guiscard on the screen."""

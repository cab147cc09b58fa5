"""Outremer on the screen."""

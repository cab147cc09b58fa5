"""Hex geometry, for any game whose units face a corner of a hex numbered CCRR."""

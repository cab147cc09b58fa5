"""Scenario files: reading them into content, checking them, and writing them."""

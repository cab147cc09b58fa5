"""A review on the screen, and in a report."""

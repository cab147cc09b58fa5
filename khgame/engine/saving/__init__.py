"""The save format, and writing it safely."""

"""Statistics, odds, sandbox edits and late starts."""

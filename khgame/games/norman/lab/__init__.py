"""Statistics, sandbox edits and late starts for battles."""

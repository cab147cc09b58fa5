"""The bots' policy for Norman Conquests."""

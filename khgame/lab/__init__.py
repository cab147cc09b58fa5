"""Games in bulk: batches between bots, and the checker that any game must pass."""

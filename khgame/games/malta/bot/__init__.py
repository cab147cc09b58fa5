"""The batches that players and bots share, and the bots' own judgement."""

"""The bots' policy for Kingdom of Heaven. Values are in VP, from the scenario's own victory conditions."""

"""How the bots judge Kingdom of Heaven. Everything is reckoned in VP, from the scenario's own conditions."""

"""What the lab and the sandbox ask of a battle."""

"""What a battle file and the charts hold. None of it changes during play."""

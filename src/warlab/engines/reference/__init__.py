"""The reference engine: the rules of play, stated once in plain Python."""

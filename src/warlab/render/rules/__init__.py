"""Rules in words: what `list` and `show` say."""

"""Help for people who write rules: starting one, and checking it."""

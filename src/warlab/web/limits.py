"""The most that a request to the lab may ask for. docs/lab.md lists them for users."""

MAX_GAMES = 1_000_000
MAX_COMPARED = 6
MAX_RULES = 40
MAX_ROUNDS = 20_000
MAX_ADDRESS = 16_000
MAX_AT_ONCE = 3
MAX_WAITING = 100
MAX_SECONDS = 300
MAX_CACHE_MIB = 64

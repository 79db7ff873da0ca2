"""The largest inputs that warlab accepts, its default run sizes, and its memory budgets.

docs/yaml.md lists the limits for users.
"""

MAX_SEATS = 8
MAX_CARDS = 2048
MAX_DISTINCT_CARDS = 1024
MAX_RULES = 200
MAX_VARIANTS = 500
MAX_TABLE = 2_000_000
"""Cells in one hook's table. A hook with more questions is asked during play."""

MAX_GAMES = 10**15
MAX_ROUNDS = 10**12
MAX_SEED = 2**64 - 1

# For a YAML file.
MAX_FILE_BYTES = 256 * 1024
MAX_NESTING = 20
MAX_YAML_VALUES = 50_000
MAX_EXTENDS = 30
"""Variant files in one chain of `extends`."""

DEFAULT_GAMES = 100_000
DEFAULT_MAX_ROUNDS = 1_000_000
DEFAULT_MAX_DEALS = 10**10

# For `game.count`.
MAX_COUNT_NAMES = 16
MAX_COUNT_AMOUNT = 10**6
MAX_NAME_LENGTH = 60

# Memory for one process's decision trees: for each variant, and for all the variants of a run.
TREE_BYTES = 64 * 2**20
RUN_TREE_BYTES = 512 * 2**20

"""The two engines. For one seed they play the same games, and neither knows a rule by name."""

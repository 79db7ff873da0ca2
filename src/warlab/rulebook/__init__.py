"""From a variant's hooks to what the engines play by."""

"""What a run leaves on disk: the saved run, and the CSV of its games."""

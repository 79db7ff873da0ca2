"""What a run leaves on disk: the saved run, and the CSV of its games.

`saved` writes and reads the first, with `migrations` for older files. `games_csv` writes the
second, from the rows that `game_rows` makes.
"""

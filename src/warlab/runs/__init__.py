"""Playing many games, and keeping exact counts of them."""

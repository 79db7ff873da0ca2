"""One game for people to follow: its records, how they are taken, and the transcript."""

"""The server's side of the worker processes: starting them, queueing for them, keeping answers."""

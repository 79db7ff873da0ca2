"""Playing the chunks of a run, in threads, in processes or on a cluster."""

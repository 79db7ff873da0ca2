"""The vector kernel, which plays 64 simple two-seat games at once."""

"""From a run's counts to figures, and from figures to words, tables and pictures."""

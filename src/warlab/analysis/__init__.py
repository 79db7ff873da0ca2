"""From a run's counts to its figures."""

"""Looking into a rule's code and data, to know what may be remembered and what must be asked."""

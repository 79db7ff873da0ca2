"""The one account of a variant: which rules play, and which are replaced or cannot act."""

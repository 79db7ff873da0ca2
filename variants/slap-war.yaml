description: When a five is turned up, the first to slap it takes the pot.
rules:
  - slap

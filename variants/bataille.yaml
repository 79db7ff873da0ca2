description: The French game, as Delahaye and Mathieu study it. No chance after the deal.
rules:
  - face-down: 0
  - pickup: last-pair-first

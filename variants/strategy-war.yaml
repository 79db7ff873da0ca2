description: Each seat chooses among its top three cards, and saves its best for battles.
rules:
  - strategy: thrifty

description: Every default. 52 cards, three face down, a short seat loses, won piles reshuffled.
rules: []

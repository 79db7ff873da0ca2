"""Rules in words: the catalogue that `warlab list` prints, and the rule sheet of `warlab show`."""

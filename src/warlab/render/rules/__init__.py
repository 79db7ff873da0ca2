"""Rules in words: the catalogue that `warlab list` prints, and the rule sheet of `warlab show`.

`listing` is the catalogue. `sheet` builds a rule sheet from the rules' own sentences and those in
`classic_words`, and `showing` adds the details that `show` prints below it. Which rules act, and
how, is worked out in `rulebook.account` and only worded here.
"""

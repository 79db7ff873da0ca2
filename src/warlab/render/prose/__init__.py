"""The sentences of a report, written from an `Analysis` or from a search's result.

`sentences` has the words around a terminal's table, and `caveats` the notes under it. `topic`,
`answer`, `rule_key` and `repeating` write the parts of a page. Each `*_words` module covers one
feature for both. All of them write figures with `numbers`, and name seats with `players`.
"""

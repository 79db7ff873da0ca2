"""The last stage of every command: turning results into tables, sentences, pictures and pages.

`comparison_report` puts a comparison together from an `Analysis`, with `grids` and `columns`
(tables), `prose` (words), `plots` (pictures) and `exports` (JSON and CSV). `findings` and
`reproduction` are the reports of `find` and `reproduce`, and `formats` lays any report out. `rules`
shows the catalogue and a rule sheet, and `game` a single game.

A comparison has two kinds of reader. The terminal gets terse tables with intervals. A *page* (the
HTML report, or the lab) gets *everyday* words: minutes, round percentages and no flags. It opens
with one sentence, one picture and one table, which the code calls *leading*.
"""

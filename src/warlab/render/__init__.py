"""From figures to what people and programs read: tables, sentences, pictures and pages.

`comparison_report.py` puts a comparison together from `grids` and `columns` (tables), `prose`
(words), `plots` (pictures) and `records` (JSON and CSV). `formats` lays any report out. `rules` and
`game` show a rule sheet and a single game.
"""

"""Reads and writes variant files and the variants of experiment files.

`parsing.py` turns bytes into YAML nodes, and `nodes.py` reads values from them. `reading.py` makes
variants of the nodes, with `rule_lists.py` for their rules. `writing.py` goes the other way.
"""

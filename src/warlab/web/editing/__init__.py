"""The page on which a question is set up: its fields, buttons, rule search and saved files.

All of it runs in the server and answers at once, so none of it may run a rule's own code.
"""

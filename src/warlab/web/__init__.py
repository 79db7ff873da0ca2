"""The lab, `warlab serve`: a browser's way into the library, which works out every figure.

`routes.py` answers each request. The page itself is made at once, by `editing/`, from the question
in its address (`question.py`, checked by `form.py`). The page's script then asks for the answers.
Those come from worker processes (`workers/`), whose programs are `game_answers.py` and
`run_answers.py`. Both run on `worker.py`. A rule's hooks run only there, never in the server.

A "card" here is the box on the page that holds one rule, unless the text is about playing cards.
A "view" is the part of the page that a question is for, which decides the fields that are checked.

    to change                            see
    what a field accepts, or shows       typed_values.py, and settings.py for the fixed fields
    what a search for a rule finds       editing/rule_search.py, and the rule's own `words`
    what a button does                   editing/edits.py
    how a library message is worded      wording.py
    the layout of an answer              comparison_panel.py, watching.py, templates/
    what the browser does                static/, starting at lab.js
"""

"""The lab, `warlab serve`: a browser's way into the library, which works out every figure.

`routes.py` answers each request. The page itself is made at once, by `editing/`, from the question
in its address (`question.py`, checked by `form.py`). The page's script then asks for the answers.
Those come from worker processes (`workers/`), whose programs are `game_answers.py` and
`run_answers.py`.
"""

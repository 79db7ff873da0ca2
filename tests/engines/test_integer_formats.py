"""Python's side of a live rule works whatever C type stands behind NumPy's integers."""

import numpy as np
import pytest

from warlab.engines.fast.trees.forest import Forest


@pytest.mark.parametrize("c_type", ["i", "l"], ids=["int, as on Linux", "long, as on Windows"])
def test_a_forest_writes_to_cells_of_either_type(c_type):
    answers = np.zeros(Forest.cells_for(budget=400), c_type)
    place = Forest(answers, start=0).as_number((7, -8, 9))
    assert answers[place : place + 3].tolist() == [7, -8, 9]

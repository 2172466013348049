import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.ndimage import distance_transform_edt

from bayes_lab.drawing.clearance import clearance


@pytest.mark.parametrize("shape", [(1, 9), (9, 1), (50, 83), (515, 5)])
@pytest.mark.parametrize("taken", [0, 0.01, 0.5, 1])
def test_it_is_the_euclidean_distance_transform(shape, taken):
    free = np.random.default_rng(0).random(shape) >= taken
    free[-1, 0] = False
    assert_array_equal(clearance(free), distance_transform_edt(free))

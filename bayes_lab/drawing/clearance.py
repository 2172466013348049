"""How much free space lies round each cell of a grid."""

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats


def clearance(free: NDArray[np.bool_]) -> Floats:
    """The Euclidean distance, in cells, to the nearest cell that is not ``free``. There must be one."""
    height, width = free.shape
    rows, columns = np.arange(height, dtype=np.int32)[:, None], np.arange(width, dtype=np.int32)
    beyond = height + width
    above = np.maximum.accumulate(np.where(free, -beyond, rows))
    below = np.minimum.accumulate(np.where(free, 2 * beyond, rows)[::-1])[::-1]
    # Squared distances add: first the nearest within each column, then the best of the columns.
    upright = np.minimum(rows - above, below - rows) ** 2
    sideways = (columns[:, None] - columns) ** 2
    return np.asarray(np.sqrt((upright.T[:, :, None] + sideways[:, None]).min(axis=0)))

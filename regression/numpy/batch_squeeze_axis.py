# expect: FAILED AxisError
# args: --function check
# witness: check(1, 3)
"""Total the scores of each sample, after dropping an axis of length one."""

import numpy as np


def check(samples: int, classes: int) -> None:
    if not (1 <= samples <= 4 and 2 <= classes <= 4):
        return
    scores = np.ones((samples, 1, classes)).squeeze()
    assert scores.sum(axis=1).shape == (samples,)

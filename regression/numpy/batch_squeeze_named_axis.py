# expect: SUCCESSFUL
# args: --function check
"""Total the scores of each sample, after dropping the middle axis alone."""

import numpy as np


def check(samples: int, classes: int) -> None:
    if not (1 <= samples <= 4 and 2 <= classes <= 4):
        return
    scores = np.ones((samples, 1, classes)).squeeze(axis=1)
    totals = scores.sum(axis=1)
    assert totals.shape == (samples,)
    assert (totals == classes).all()

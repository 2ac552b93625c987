"""Made-up days on which someone did or did not cycle to work."""

import numpy as np
from scipy.stats import entropy

from exercises.handouts.drawing import chart, generator, line, table


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    X = generator(19).permutation(24)[:, None] & [1, 2, 4] > 0
    windy, dry, late = X.T
    share = np.linspace(0, 1, 101)
    bits = entropy([share, 1 - share], base=2)
    return {
        "datasets/days.csv": table("windy,dry,late,cycled", X, dry & (late | ~windy)),
        "entropy.svg": chart("share of class 1", "entropy (bits)", line(share, bits)),
    }

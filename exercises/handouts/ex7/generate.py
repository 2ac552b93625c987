"""Three clusters, a small painting, a slanted cloud of points, and the digits of ex3."""

import numpy as np

from exercises.handouts.drawing import Array, Series, chart, generator, line, table
from exercises.handouts.ex3.generate import digit_files


def cluster_files() -> dict[str, str]:
    """The clusters with their figure, and the painting."""
    random = generator(12)
    X = np.repeat([[2, 5], [3, 1], [6, 3.5]], 50, axis=0) + random.normal(0, 0.7, (150, 2))
    means = X.reshape(3, 50, 2).mean(axis=1)
    points = Series(X[:, 0], X[:, 1], "examples"), Series(means[:, 0], means[:, 1], "centroids")
    return {
        "datasets/clusters.csv": table("x1,x2", random.permutation(X)),
        "datasets/painting.csv": table("red,green,blue", _painting()),
        "clusters.svg": chart("x1", "x2", *points),
    }


def _painting() -> Array:
    """A sunset behind hills, 32 by 32, with a pixel to a row."""
    down, across = np.mgrid[0:1:32j, 0:1:32j]
    height = down[..., None]
    colors = [60, 90, 200] + height * [190, 90, -130]
    colors[np.hypot(across - 0.68, down - 0.4) < 0.16] = [250, 215, 70]
    hills = down > 0.68 + 0.1 * np.sin(7 * across)
    colors[hills] = ([90, 230, 110] - height * [70, 160, 70])[hills]
    grainy: Array = colors + generator(13).normal(0, 4, colors.shape)
    return grainy.clip(0, 255).round().reshape(-1, 3)


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    cloud = generator(14).normal(0, 1, (50, 2)) @ [[1.2, 0.8], [-0.25, 0.35]] + [4, 5]
    variances, axes = np.linalg.eigh(np.cov(cloud.T, bias=True))
    marks = [Series(cloud[:, 0], cloud[:, 1])]
    for column, label in ((1, "first axis"), (0, "second axis")):
        ends = cloud.mean(axis=0) + np.outer([-2, 2], axes[:, column] * variances[column] ** 0.5)
        marks.append(line(ends[:, 0], ends[:, 1], label))
    cloud_files = {
        "datasets/cloud.csv": table("x1,x2", cloud),
        "cloud.svg": chart("x1", "x2", *marks, same_scale=True),
    }
    return cluster_files() | cloud_files | digit_files()

"""How well a model predicts (c2w3)."""

from numpy.typing import ArrayLike

from reference._arrays import vector


def eval_mse(y: ArrayLike, yhat: ArrayLike) -> float:
    """Half the mean squared error, despite its name.

    err = mean((yhat - y)^2) / 2
    """
    return float(((vector(yhat) - vector(y)) ** 2).mean() / 2)


def eval_cat_err(y: ArrayLike, yhat: ArrayLike) -> float:
    """The share of the predicted classes that are wrong.

    cerr = mean(yhat != y)
    """
    return float((vector(yhat) != vector(y)).mean())

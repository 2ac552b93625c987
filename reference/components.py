"""Principal component analysis (ex7)."""

import numpy as np
from numpy.typing import ArrayLike

from reference._arrays import Array, matrix


def pca(X: ArrayLike) -> tuple[Array, Array]:
    """The principal axes as the columns of U, and their variances, falling, on the diagonal of S.

    U S U' = X' X / m

    Centring X is the caller's task. The sign of each axis is arbitrary.
    """
    X = matrix(X)
    U, variances, _ = np.linalg.svd(X.T @ X / len(X))
    return U, np.diag(variances)


def projectData(X: ArrayLike, U: ArrayLike, K: int) -> Array:
    """The coordinates of each row of X along the first K axes.

    Z = X U_K,  where U_K is the first K columns of U
    """
    Z: Array = matrix(X) @ matrix(U)[:, :K]
    return Z


def recoverData(Z: ArrayLike, U: ArrayLike, K: int) -> Array:
    """The points of the original space that have the coordinates Z.

    X_rec = Z U_K',  where U_K is the first K columns of U
    """
    X_rec: Array = matrix(Z) @ matrix(U)[:, :K].T
    return X_rec

"""K-means and PCA, with indices from 1 and axes whose signs need not be the SVD's."""

import numpy as np


def findClosestCentroids(X, centroids):
    distances = [np.linalg.norm(X - centroid, axis=1) for centroid in centroids]
    return np.argmin(distances, axis=0) + 1


def computeCentroids(X, idx, K):
    return np.array([X[idx.ravel() == k].mean(axis=0) for k in range(1, K + 1)])


def pca(X):
    values, vectors = np.linalg.eigh(X.T @ X / len(X))
    return vectors[:, ::-1], np.diag(values[::-1])


def projectData(X, U, K):
    return (X @ U)[:, :K]


def recoverData(Z, U, K):
    return (U[:, :K] @ Z.T).T

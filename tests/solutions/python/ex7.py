"""K-means and PCA, with indices from 0 and S as the vector that NumPy's SVD returns."""

import numpy as np


def findClosestCentroids(X, centroids):
    idx = np.zeros(X.shape[0], dtype=int)
    for i in range(X.shape[0]):
        idx[i] = np.argmin(np.sum((centroids - X[i]) ** 2, axis=1))
    return idx


def computeCentroids(X, idx, K):
    centroids = np.zeros((K, X.shape[1]))
    for k in range(K):
        centroids[k] = np.mean(X[idx == k], axis=0)
    return centroids


def pca(X):
    U, S, _ = np.linalg.svd(X.T @ X / X.shape[0])
    return U, S


def projectData(X, U, K):
    return np.dot(X, U[:, :K])


def recoverData(Z, U, K):
    return np.dot(Z, U[:, :K].T)

"""The functions of Andrew Ng's Machine Learning course, in NumPy.

Names, argument order and outputs are those of the course's ``.m`` files, and so are the
conventions:

* Labels and indices count from 1, and matrices are unrolled column by column.
* A vector may be given 1-D or as a column, and comes back 1-D. Parameters and their gradients
  come back in the shape in which the parameters were given.
* Several outputs are a tuple. No function changes its arguments.

In the formulas, X holds m examples as rows, g is the sigmoid and ``'`` transposes.

The course has two functions named ``predict``. The one here is logistic regression's (ex2); the
network's (ex3) is ``reference.neural.predict``.

>>> computeCost([[1, 1], [1, 2]], [1, 2], [0, 0])
1.25
"""

from reference.anomaly import estimateGaussian, selectThreshold
from reference.bias_variance import (
    learningCurve,
    linearRegCostFunction,
    polyFeatures,
    trainLinearReg,
    validationCurve,
)
from reference.components import pca, projectData, recoverData
from reference.kmeans import computeCentroids, findClosestCentroids
from reference.linear import (
    computeCost,
    computeCostMulti,
    featureNormalize,
    gradientDescent,
    gradientDescentMulti,
    normalEqn,
    warmUpExercise,
)
from reference.logistic import costFunction, costFunctionReg, mapFeature, predict, sigmoid
from reference.multiclass import lrCostFunction, oneVsAll, predictOneVsAll
from reference.neural import nnCostFunction, sigmoidGradient
from reference.recommender import cofiCostFunc
from reference.svm import dataset3Params, emailFeatures, gaussianKernel, processEmail

__all__ = [
    "cofiCostFunc",
    "computeCentroids",
    "computeCost",
    "computeCostMulti",
    "costFunction",
    "costFunctionReg",
    "dataset3Params",
    "emailFeatures",
    "estimateGaussian",
    "featureNormalize",
    "findClosestCentroids",
    "gaussianKernel",
    "gradientDescent",
    "gradientDescentMulti",
    "learningCurve",
    "linearRegCostFunction",
    "lrCostFunction",
    "mapFeature",
    "nnCostFunction",
    "normalEqn",
    "oneVsAll",
    "pca",
    "polyFeatures",
    "predict",
    "predictOneVsAll",
    "processEmail",
    "projectData",
    "recoverData",
    "selectThreshold",
    "sigmoid",
    "sigmoidGradient",
    "trainLinearReg",
    "validationCurve",
    "warmUpExercise",
]

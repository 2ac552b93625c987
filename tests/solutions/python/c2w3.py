"""Errors of a model, with loops."""


def eval_mse(y, yhat):
    total = 0.0
    for i in range(len(y)):
        total += (yhat[i] - y[i]) ** 2
    return total / (2 * len(y))


def eval_cat_err(y, yhat):
    wrong = 0
    for i in range(len(y)):
        if yhat[i] != y[i]:
            wrong += 1
    return wrong / len(y)

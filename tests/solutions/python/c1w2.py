"""Linear regression, with loops."""


def compute_cost(x, y, w, b):
    total = 0
    for i in range(len(x)):
        total += (w * x[i] + b - y[i]) ** 2
    return total / (2 * len(x))


def compute_gradient(x, y, w, b):
    by_w, by_b = 0, 0
    for i in range(len(x)):
        error = w * x[i] + b - y[i]
        by_w += error * x[i]
        by_b += error
    return by_w / len(x), by_b / len(x)

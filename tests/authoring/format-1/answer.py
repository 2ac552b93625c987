def meanAbsoluteError(predictions, y):
    return abs(predictions - y).mean()

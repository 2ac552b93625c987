function J = computeCostMulti(X, y, theta)
  errors = X * theta - y;
  J = errors' * errors / (2 * length(y));
end

function [J, grad] = linearRegCostFunction(X, y, theta, lambda)
  m = length(y);
  errors = X * theta - y;
  J = (sum(errors .^ 2) + lambda * sum(theta(2:end) .^ 2)) / (2 * m);
  grad = (X' * errors + lambda * [0; theta(2:end)]) / m;
end

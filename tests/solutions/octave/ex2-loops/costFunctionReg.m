function [J, grad] = costFunctionReg(theta, X, y, lambda)
  m = length(y);
  [J, grad] = costFunction(theta, X, y);
  for j = 2:length(theta)
    J = J + lambda * theta(j) ^ 2 / (2 * m);
    grad(j) = grad(j) + lambda * theta(j) / m;
  end
end

function [J, grad] = costFunctionReg(theta, X, y, lambda)
  [J, grad] = costFunction(theta, X, y);
  theta(1) = 0;
  J += lambda * sumsq(theta) / (2 * rows(X));
  grad += lambda * theta / rows(X);
endfunction

function [J, grad] = costFunction(theta, X, y)
  [m, n] = size(X);
  J = 0;
  grad = zeros(1, n);
  for i = 1:m
    h = sigmoid(X(i, :) * theta);
    if y(i) == 1
      J = J - log(h) / m;
    else
      J = J - log(1 - h) / m;
    end
    grad = grad + (h - y(i)) * X(i, :) / m;
  end
end

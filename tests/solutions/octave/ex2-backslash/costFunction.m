function [J, grad] = costFunction(theta, X, y)
  h = sigmoid(X * theta);
  J = -mean(y .* log(h) + !y .* log(1 - h));
  grad = rows(X) \ (X' * (h - y));
endfunction

function J = computeCostMulti(X, y, theta)
  m = length(y);
  J = 0;
  for i = 1:m
    J = J + (X(i, :) * theta - y(i)) ^ 2 / (2 * m);
  end
end

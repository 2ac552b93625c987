function J = computeCost(X, y, theta)
  J = mean((X * theta - y) .^ 2) / 2;
end

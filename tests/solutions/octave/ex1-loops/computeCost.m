function J = computeCost(X, y, theta)
  % One feature only, which is all that this part asks for.
  m = length(y);
  J = 0;
  for i = 1:m
    J = J + (theta(1) + theta(2) * X(i, 2) - y(i)) ^ 2;
  end
  J = J / (2 * m);
end

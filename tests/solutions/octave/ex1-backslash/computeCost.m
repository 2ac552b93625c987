function J = computeCost(X, y, theta)
  J = meansq(X * theta - y) / 2;
endfunction

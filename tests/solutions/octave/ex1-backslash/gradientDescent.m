function [theta, J_history] = gradientDescent(X, y, theta, alpha, num_iters)
  J_history = [];
  for iter = 1:num_iters
    theta -= alpha * mean((X * theta - y) .* X, 1)';
    J_history(end + 1) = computeCost(X, y, theta);
  endfor
endfunction

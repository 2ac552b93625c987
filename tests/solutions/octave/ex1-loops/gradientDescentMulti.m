function [theta, J_history] = gradientDescentMulti(X, y, theta, alpha, num_iters)
  [m, n] = size(X);
  J_history = zeros(1, num_iters);
  for iter = 1:num_iters
    slope = zeros(1, n);
    for i = 1:m
      slope = slope + (X(i, :) * theta - y(i)) * X(i, :);
    end
    theta = theta - alpha / m * slope';
    J_history(iter) = computeCostMulti(X, y, theta);
  end
end

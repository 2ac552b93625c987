function [theta, J_history] = gradientDescent(X, y, theta, alpha, num_iters)
  % One feature only, which is all that this part asks for.
  m = length(y);
  J_history = zeros(1, num_iters);
  for iter = 1:num_iters
    sum0 = 0;
    sum1 = 0;
    for i = 1:m
      miss = theta(1) + theta(2) * X(i, 2) - y(i);
      sum0 = sum0 + miss;
      sum1 = sum1 + miss * X(i, 2);
    end
    theta(1) = theta(1) - alpha * sum0 / m;
    theta(2) = theta(2) - alpha * sum1 / m;
    J_history(iter) = computeCost(X, y, theta);
  end
end

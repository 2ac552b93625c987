function all_theta = oneVsAll(X, y, num_labels, lambda)
  [m, n] = size(X);
  X = [ones(m, 1), X];
  all_theta = zeros(num_labels, n + 1);
  options = optimset('GradObj', 'on', 'MaxIter', 50);
  for k = 1:num_labels
    cost = @(t) lrCostFunction(t, X, y == k, lambda);
    all_theta(k, :) = fmincg(cost, zeros(n + 1, 1), options)';
  end
end

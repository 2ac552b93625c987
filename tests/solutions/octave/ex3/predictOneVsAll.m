function p = predictOneVsAll(all_theta, X)
  X = [ones(size(X, 1), 1), X];
  [~, p] = max(sigmoid(X * all_theta'), [], 2);
end

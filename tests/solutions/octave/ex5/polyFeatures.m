function X_poly = polyFeatures(X, p)
  X_poly = zeros(numel(X), p);
  for j = 1:p
    X_poly(:, j) = X .^ j;
  end
end

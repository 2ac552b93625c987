function [X_norm, mu, sigma] = featureNormalize(X)
  X_norm = X;
  for j = 1:size(X, 2)
    mu(j) = mean(X(:, j));
    sigma(j) = std(X(:, j));
    for i = 1:size(X, 1)
      X_norm(i, j) = (X(i, j) - mu(j)) / sigma(j);
    end
  end
end

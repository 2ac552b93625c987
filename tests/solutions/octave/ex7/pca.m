function [U, S] = pca(X)
  Sigma = X' * X / size(X, 1);
  [U, S, ~] = svd(Sigma);
end

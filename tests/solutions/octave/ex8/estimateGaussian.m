function [mu, sigma2] = estimateGaussian(X)
  m = size(X, 1);
  mu = sum(X, 1)' / m;
  sigma2 = sum((X - mu') .^ 2, 1)' / m;
end

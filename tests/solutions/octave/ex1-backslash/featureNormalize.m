function [X, mu, sigma] = featureNormalize(X)
  # The deviation is over m, where the handout's is over m - 1.
  mu = mean(X, 1);
  sigma = std(X, 1, 1);
  X = bsxfun(@rdivide, bsxfun(@minus, X, mu), sigma);
endfunction

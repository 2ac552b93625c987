function model = svmTrain(X, Y, C, kernelFunction, tol, max_passes)
  % Fit a support vector machine to the classes Y, each 0 or 1, of the rows of X.
  %
  % kernelFunction(x1, x2) is a linear or a Gaussian kernel. The model f minimises
  % ||w||^2 + C sum(max(0, 1 - y f(x))^2), where y is -1 or 1. A few Newton steps find that
  % optimum exactly, so tol and max_passes are not needed and nothing is random.
  y = 2 * (Y(:) > 0) - 1;
  K = svmKernelMatrix(kernelFunction, X, X);
  ridged = K + eye(numel(y)) / C;
  targets = [y, ones(size(y))];
  inside = true(size(y));
  for step = 1:50
    % Fit the examples inside the margin by least squares, until they stay the same ones.
    support = inside;
    fits = ridged(support, support) \ targets(support, :);
    b = sum(fits(:, 1)) / sum(fits(:, 2));
    weights = fits * [1; -b];
    inside = y .* (K(:, support) * weights + b) < 1;
    if all(inside == support) || ~any(inside)
      break;
    end
  end
  X = X(support, :);
  y = y(support);
  model = struct('X', X, 'y', y, 'alphas', weights .* y, 'b', b, 'w', X' * weights, ...
                 'kernelFunction', kernelFunction);
end

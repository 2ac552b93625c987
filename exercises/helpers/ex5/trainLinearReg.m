function theta = trainLinearReg(X, y, lambda)
  % The theta at which the gradient of your linearRegCostFunction is zero.
  %
  % That gradient is a linear function of theta, so n + 1 calls tell all of it. Where several
  % thetas fit, this returns the shortest, as a descent from zero would.
  n = size(X, 2);
  [~, at_zero] = linearRegCostFunction(X, y, zeros(n, 1), lambda);
  changes = zeros(n);
  for j = 1:n
    unit = zeros(n, 1);
    unit(j) = 1;
    [~, at_unit] = linearRegCostFunction(X, y, unit, lambda);
    changes(:, j) = at_unit(:) - at_zero(:);
  end
  hessian = (changes + changes') / 2;
  theta = -pinv(hessian, 1e-12 * norm(hessian, 1)) * at_zero(:);
end

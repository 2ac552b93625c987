function pred = svmPredict(model, X)
  % The class, 0 or 1, of each row of X. A lone example may be a column.
  if size(X, 2) == 1 && size(model.X, 2) > 1
    X = X';
  end
  K = svmKernelMatrix(model.kernelFunction, X, model.X);
  pred = double(K * (model.alphas .* model.y) + model.b >= 0);
end

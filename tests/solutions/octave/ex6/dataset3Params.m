function [C, sigma] = dataset3Params(X, y, Xval, yval)
  values = [0.01 0.03 0.1 0.3 1 3 10 30];
  least = Inf;
  for c = values
    for s = values
      model = svmTrain(X, y, c, @(x1, x2) gaussianKernel(x1, x2, s));
      wrong = mean(svmPredict(model, Xval) ~= yval);
      if wrong < least
        least = wrong;
        C = c;
        sigma = s;
      end
    end
  end
end

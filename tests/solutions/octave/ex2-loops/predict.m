function p = predict(theta, X)
  for i = 1:size(X, 1)
    if sigmoid(X(i, :) * theta) >= 0.5
      p(i) = 1;
    else
      p(i) = 0;
    end
  end
end

function g = sigmoid(z)
  % The logistic function of each entry of z.
  g = 1 ./ (1 + exp(-z));
end

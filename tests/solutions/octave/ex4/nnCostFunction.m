function [J, grad] = nnCostFunction(nn_params, input_layer_size, hidden_layer_size, ...
                                    num_labels, X, y, lambda)
  split = hidden_layer_size * (input_layer_size + 1);
  Theta1 = reshape(nn_params(1:split), hidden_layer_size, []);
  Theta2 = reshape(nn_params(split + 1:end), num_labels, []);
  m = size(X, 1);

  J = 0;
  D1 = zeros(size(Theta1));
  D2 = zeros(size(Theta2));
  for t = 1:m
    a1 = [1; X(t, :)'];
    z2 = Theta1 * a1;
    a2 = [1; sigmoid(z2)];
    a3 = sigmoid(Theta2 * a2);
    target = (1:num_labels)' == y(t);
    J = J - sum(target .* log(a3) + (1 - target) .* log(1 - a3));

    d3 = a3 - target;
    d2 = (Theta2(:, 2:end)' * d3) .* sigmoidGradient(z2);
    D1 = D1 + d2 * a1';
    D2 = D2 + d3 * a2';
  end

  Theta1(:, 1) = 0;
  Theta2(:, 1) = 0;
  weights = [Theta1(:); Theta2(:)];
  J = J / m + lambda / (2 * m) * sum(weights .^ 2);
  grad = ([D1(:); D2(:)] + lambda * weights) / m;
end

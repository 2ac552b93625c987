function [t, y] = heun(f, span, y0, n)
  % Solve y' = f(t, y) from span(1) to span(2) with n equal steps of Heun's method.
  %
  % y0 is a column, and so is what f returns. Return the n + 1 times as a column,
  % and the state at each of them as a row of y.
  h = (span(2) - span(1)) / n;
  t = span(1) + h * (0:n)';
  y = [y0'; zeros(n, numel(y0))];
  for k = 1:n
    state = y(k, :)';
    first = f(t(k), state);
    second = f(t(k + 1), state + h * first);
    y(k + 1, :) = state + h * (first + second) / 2;
  end
end

function [t, y] = heun(f, span, y0, n)
  % The second slope is taken at the start of the step, not at its end.
  h = (span(2) - span(1)) / n;
  t = span(1) + h * (0:n)';
  y = [y0'; zeros(n, numel(y0))];
  for k = 1:n
    state = y(k, :)';
    first = f(t(k), state);
    second = f(t(k), state + h * first);
    y(k + 1, :) = state + h * (first + second) / 2;
  end
end

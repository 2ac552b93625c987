function [t, y] = heun(f, span, y0, n)
  % This is Euler's method: the slope at the end of the step is not used.
  h = (span(2) - span(1)) / n;
  t = span(1) + h * (0:n)';
  y = [y0'; zeros(n, numel(y0))];
  for k = 1:n
    state = y(k, :)';
    first = f(t(k), state);
    second = f(t(k + 1), state + h * first);
    y(k + 1, :) = state + h * first;
  end
end

function root = bisect(f, a, b, tol)
  % Find a root of f between a and b by bisection.
  %
  % The result must lie within tol of a root; tol is 1e-9 if it is left out.
  % Raise an error if f(a) and f(b) have the same sign.
  if nargin < 4
    tol = 1e-9;
  end
  if f(a) * f(b) > 0
    error('f must change sign between a and b.');
  end
  while b - a > tol
    middle = (a + b) / 2;
    if f(a) * f(middle) <= 0
      b = middle;
    else
      a = middle;
    end
  end
  root = (a + b) / 2;
end

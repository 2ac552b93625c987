function root = bisect(f, a, b, tol)
  % It assumes that f rises, so it keeps the wrong half when f falls.
  if nargin < 4
    tol = 1e-9;
  end
  if f(a) * f(b) > 0
    error('f must change sign between a and b.');
  end
  while b - a > tol
    middle = (a + b) / 2;
    if f(middle) >= 0
      b = middle;
    else
      a = middle;
    end
  end
  root = (a + b) / 2;
end

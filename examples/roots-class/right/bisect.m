function x = bisect(f, low, high, tol)
  if nargin == 3, tol = 1e-9; end
  assert(sign(f(low)) ~= sign(f(high)), 'No bracket.');
  for step = 1:ceil(log2((high - low) / tol)) + 1
    x = (low + high) / 2;
    if sign(f(x)) == sign(f(low)), low = x; else high = x; end
  end
end

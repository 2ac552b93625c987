function x = bisect(f, low, high, tol)
  x = fzero(f, [low, high], optimset("TolX", 1e-13));
end

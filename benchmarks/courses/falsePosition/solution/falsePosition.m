function [root, fx, ea, iter] = falsePosition(func, xl, xu, es, maxit)
  % Find a root of func between xl and xu by false position. Stop when the estimate
  % changes by at most es percent (0.0001), or after maxit steps (200).
  if nargin < 4, es = 0.0001; end
  if nargin < 5, maxit = 200; end
  if func(xl) * func(xu) > 0, error('The bounds do not bracket a root.'); end
  root = xl;
  for iter = 1:maxit
    last = root;
    root = xu - func(xu) * (xl - xu) / (func(xl) - func(xu));
    fx = func(root);
    ea = abs((root - last) / root) * 100;
    if ea <= es, break; end
    if func(xl) * fx < 0, xu = root; else xl = root; end
  end
end

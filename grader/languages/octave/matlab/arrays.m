## Functions on arrays that MATLAB or an older Octave has, and some Octave lacks.
1;

function count = height (x)
  count = size (x, 1);
endfunction

function count = width (x)
  count = size (x, 2);
endfunction

function [values, indices] = maxk (x, k, dim = [find(size (x) != 1), 1](1))
  [values, indices] = grade_first_sorted (x, k, dim, -double (x));
endfunction

function [values, indices] = mink (x, k, dim = [find(size (x) != 1), 1](1))
  [values, indices] = grade_first_sorted (x, k, dim, x);
endfunction

function [values, indices] = grade_first_sorted (x, k, dim, keys)
  [~, order] = sort (keys, dim);
  position = cell (1, ndims (x));
  [position{:}] = ind2sub (size (x), reshape (1:numel (x), size (x)));
  position{dim} = order;
  values = x(sub2ind (size (x), position{:}));
  first = repmat ({":"}, 1, ndims (x));
  first{dim} = 1:min (k, size (x, dim));
  values = values(first{:});
  indices = order(first{:});
endfunction

function [z, centre, scale] = normalize (x, varargin)
  dim = [find(size (x) != 1), 1](1);
  if (! isempty (varargin) && isnumeric (varargin{1}))
    dim = varargin{1};
    varargin(1) = [];
  endif
  if (numel (varargin) > 1)
    error ("grade:unavailable", "normalize with a method's options");
  endif
  centre = 0;
  scale = 1;
  switch ([varargin, {"zscore"}]{1})
    case "zscore"
      centre = grade_reduce ("mean", x, dim, "omitnan");
      scale = grade_reduce ("std", x, 0, dim, "omitnan");
    case "center"
      centre = grade_reduce ("mean", x, dim, "omitnan");
    case "scale"
      scale = grade_reduce ("std", x, 0, dim, "omitnan");
    case "norm"
      scale = sqrt (sumsq (x, dim));
    case "range"
      centre = min (x, [], dim);
      scale = max (x, [], dim) - centre;
    otherwise
      error ("grade:unavailable", "normalize with that method");
  endswitch
  z = (x - centre) ./ scale;
endfunction

function root = rms (x, varargin)
  root = sqrt (grade_reduce ("mean", abs (double (x)) .^ 2, varargin{:}));
endfunction

function total = sumsqr (x)
  total = sumsq (x(isfinite (x))(:));
endfunction

function average = meansqr (x)
  average = meansq (x(isfinite (x))(:));
endfunction

function total = sumabs (x)
  total = sum (abs (x(isfinite (x))(:)));
endfunction

function average = immse (x, y)
  if (! size_equal (x, y))
    error ("immse: the arrays must be of one size");
  endif
  average = meansq (double (x(:)) - double (y(:)));
endfunction

function y = logsig (x)
  y = 1 ./ (1 + exp (-x));
endfunction

function total = nansum (x, varargin)
  total = grade_reduce ("sum", x, varargin{:}, "omitnan");
endfunction

function average = nanmean (x, varargin)
  average = grade_reduce ("mean", x, varargin{:}, "omitnan");
endfunction

function middle = nanmedian (x, varargin)
  middle = grade_reduce ("median", x, varargin{:}, "omitnan");
endfunction

function spread = nanstd (x, varargin)
  spread = grade_reduce ("std", x, varargin{:}, "omitnan");
endfunction

function varargout = nanmax (x, varargin)
  [varargout{1:max(nargout, 1)}] = grade_reduce ("max", x, varargin{:});
endfunction

function varargout = nanmin (x, varargin)
  [varargout{1:max(nargout, 1)}] = grade_reduce ("min", x, varargin{:});
endfunction

function yes = allfinite (x)
  yes = all (isfinite (x(:)));
endfunction

function yes = anynan (x)
  yes = any (isnan (x(:)));
endfunction

function clipped = clip (x, low, high)
  clipped = min (max (x, low), high);
  clipped(isnan (x)) = x(isnan (x));
endfunction

function yes = ismissing (x, varargin)
  if (nargin > 1 || ! isnumeric (x))
    error ("grade:unavailable", "ismissing for anything but NaN");
  endif
  yes = isnan (x);
endfunction

function [x, removed] = rmmissing (x, varargin)
  removed = ismissing (x, varargin{:});
  if (isvector (x))
    x = x(! removed);
  else
    removed = any (removed, 2);
    x = x(! removed, :);
  endif
endfunction

function bins = discretize (x, edges, varargin)
  if (nargin > 2 || isscalar (edges))
    error ("grade:unavailable", "discretize with anything but edges");
  endif
  bins = min (lookup (edges, x), numel (edges) - 1);
  bins(! (x >= edges(1) & x <= edges(end))) = NaN;
endfunction

function [counts, edges, bins] = histcounts (x, edges = 0, varargin)
  if (nargin != 2 || ! isnumeric (edges) || isscalar (edges))
    error ("grade:unavailable", "histcounts with anything but edges");
  endif
  bins = max (discretize (x, edges), 0);
  counts = accumarray (bins(bins > 0)(:), 1, [numel(edges) - 1, 1])';
endfunction

function x = shift (x, count, dim = [find(size (x) != 1), 1](1))
  x = circshift (x, count, dim);
endfunction

function codes = toascii (text)
  codes = mod (double (text), 128);
endfunction

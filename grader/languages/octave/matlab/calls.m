## What dialects.py and arguments.py put in place of calls that Octave would refuse.
1;

function varargout = grade_reduce (name, x, varargin)
  ## sum, max, std and their kin, with "all", several dimensions, or "omitnan".
  is_extreme = any (strcmp (name, {"min", "max"}));
  place = 1 + (is_extreme || any (strcmp (name, {"std", "var"})));
  given = @(word) strcmpi (varargin, word);
  omits = given ("omitnan") | given ("omitmissing");
  includes = given ("includenan") | given ("includemissing");
  options = varargin(! (omits | includes | given ("all") | given ("linear")));
  numbers = options(! cellfun ("ischar", options));
  words = options(cellfun ("ischar", options));

  if (is_extreme && ! isempty (numbers) && ! isempty (numbers{1}))  # of two arrays
    varargout{1} = feval (name, x, options{:});
    varargout{1}(any (includes) & (isnan (x) | isnan (numbers{1}))) = NaN;
    return;
  elseif (any (given ("all")))
    dims = 1:ndims (x);
  elseif (numel (numbers) >= place)
    dims = numbers{place};
  else
    dims = [find(size (x) != 1), 1](1);
  endif
  if (! (isrow (dims) && all (dims >= 1 & dims == fix (dims)) && all (diff (sort (dims)))))
    [varargout{1:max(nargout, 1)}] = feval (name, x, varargin{:});
    return;
  endif

  sizes = [size(x), ones(1, max (dims) - ndims (x))];
  kept = 1:numel (sizes);
  kept(dims) = [];
  by_column = @(a) reshape (permute (a, [sort(dims), kept]), prod (sizes(dims)), prod (sizes(kept)));
  lines = by_column (x);
  numbers(end+1:place-1) = {[]};
  options = [numbers(1:place-1), {1}, words];
  if (any (omits) && ! is_extreme)
    ## Of no numbers at all, only a sum and a product have a value.
    nothing = {zeros(0, 1), NaN}{1 + ! any (strcmp (name, {"sum", "prod", "sumsq"}))};
    varargout = cell (1, max (nargout, 1));
    for k = 1:columns (lines)
      known = lines(! isnan (lines(:, k)), k);
      results = cell (size (varargout));
      [results{:}] = feval (name, {known, nothing}{1 + isempty(known)}, options{:});
      varargout = cellfun (@horzcat, varargout, results, "UniformOutput", false);
    endfor
  else
    [varargout{1:max(nargout, 1)}] = feval (name, lines, options{:});
  endif
  if (is_extreme && any (includes))
    varargout{1}(any (isnan (lines), 1)) = NaN;
  endif
  if (is_extreme && nargout > 1 && any (given ("linear")))
    indices = by_column (reshape (1:numel (x), size (x)));
    varargout{2} = indices(varargout{2} + rows (lines) * (0:columns (lines) - 1));
  endif
  sizes(dims) = 1;
  varargout = cellfun (@(each) reshape (each, sizes), varargout, "UniformOutput", false);
endfunction

function filled = grade_fill (name, varargin)
  ## zeros (size (x), 1) and its kin.  Older Octaves took the first entry of such a count.
  for k = 1:numel (varargin)
    if (ischar (varargin{k}) || numel (varargin) < 2 || ischar (varargin{2}))
      break;
    elseif (! isempty (varargin{k}))
      varargin{k} = varargin{k}(1);
    endif
  endfor
  filled = feval (name, varargin{:});
endfunction

function x = grade_round (~, x, digits, kind = "decimals")
  if (strcmp (kind, "significant"))
    digits -= floor (log10 (abs (x + (x == 0)))) + 1;
  endif
  up = 10 .^ max (digits, 0);
  down = 10 .^ max (-digits, 0);
  x = round (x .* up ./ down) .* down ./ up;
endfunction

function total = grade_cumulate (name, x, varargin)
  ## cumsum and its kin, with "reverse" or "omitnan".  cummax and cummin omit NaN as they are.
  if (any (strcmp (varargin, "omitnan")) && any (strcmp (name, {"cumsum", "cumprod"})))
    x(isnan (x)) = strcmp (name, "cumprod");
  endif
  dim = [varargin{cellfun("isnumeric", varargin)}, find(size (x) != 1), 1](1);
  if (any (strcmp (varargin, "reverse")))
    total = flip (feval (name, flip (x, dim), dim), dim);
  else
    total = feval (name, x, dim);
  endif
endfunction

function [values, first, places] = grade_unique (~, x, varargin)
  ## unique with "stable", whose indices older Octaves lack.
  by_rows = varargin(strcmp (varargin, "rows"));
  [values, first, places] = unique (x, by_rows{:}, "first");
  [first, order] = sort (first(:));
  position = zeros (size (order));
  position(order) = 1:numel (order);
  places = position(places)(:);
  if (isempty (by_rows))
    values = values(order);
  else
    values = values(order, :);
  endif
endfunction

function [sorted, order] = grade_sortrows (~, x, varargin)
  ## sortrows with "descend", or with a direction for each column.
  keys = 1:columns (x);
  if (isnumeric (varargin{1}))
    keys = varargin{1};
    varargin(1) = [];
  endif
  directions = cellstr (varargin{1});
  if (numel (varargin) > 1 || ! all (ismember (directions, {"ascend", "descend"})))
    error ("grade:unavailable", "sortrows with those options");
  endif
  [sorted, order] = sortrows (x, abs (keys) .* (1 - 2 * strcmp (directions, "descend")));
endfunction

function value = grade_argument (value, name, sizes, kind)
  ## One line of an arguments block.  NaN among the sizes stands for a colon.
  if (! isempty (kind) && ! isa (value, kind))
    if (isstruct (value) || any (strcmp (kind, {"cell", "struct", "function_handle"})))
      error ("MATLAB:validation:UnableToConvert", "%s must be of type %s", name, kind);
    endif
    value = feval (kind, value);
  endif
  fits = @(x) ndims (x) <= numel (sizes) ...
              && all (isnan (sizes) | sizes == postpad (size (x), numel (sizes), 1));
  if (isempty (sizes) || fits (value))
    return;
  elseif (isscalar (value))
    value = repmat (value, max (sizes, 1));
  elseif (isvector (value) && fits (value.'))
    value = value.';
  elseif (isempty (value) && any (isnan (sizes)))
    value = reshape (value, max (sizes, 0));
  else
    error ("MATLAB:validation:IncompatibleSize", "%s has the wrong size", name);
  endif
endfunction

function options = grade_options (pairs, names)
  ## The name-value arguments of an arguments block, as a struct.
  options = struct ();
  for k = 1:2:numel (pairs)
    known = strcmpi (pairs{k}, names);
    if (! any (known) || k == numel (pairs))
      error ("MATLAB:validation:InvalidName", "expected a name and a value among the options");
    endif
    options.(names{known}) = pairs{k+1};
  endfor
endfunction

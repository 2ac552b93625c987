## The checks for arguments blocks that Octave lacks, and errors as objects.
1;

function grade_require (holds, what)
  if (! holds)
    error ("MATLAB:validators:mustBe", "the value must be %s", what);
  endif
endfunction

function mustBeA (x, kinds)
  grade_require (any (isa (x, cellstr (kinds))), "of another class");
endfunction

function mustBeFloat (x)
  grade_require (isfloat (x), "double or single");
endfunction

function mustBeInRange (x, low, high, varargin)
  excludes = @(side) any (strcmp (varargin, ["exclude-" side]) | strcmp (varargin, "exclusive"));
  above = x > low | (x == low & ! excludes ("lower"));
  below = x < high | (x == high & ! excludes ("upper"));
  grade_require (all (above(:) & below(:)), "in range");
endfunction

function mustBeScalarOrEmpty (x)
  grade_require (numel (x) <= 1, "scalar or empty");
endfunction

function mustBeVector (x, allows_empty)
  grade_require (isvector (x) || (nargin > 1 && isempty (x)), "a vector");
endfunction

function mustBeText (x)
  grade_require (ischar (x) || iscellstr (x) || isstring (x), "text");
endfunction

function mustBeTextScalar (x)
  grade_require ((ischar (x) && rows (x) <= 1) || (isstring (x) && isscalar (x)), "one text");
endfunction

function mustBeNonzeroLengthText (x)
  grade_require (! isempty (x) && all (strlength (x)(:)), "text that is not empty");
endfunction

function failure = MException (identifier, template, varargin)
  failure = struct ("identifier", identifier, "message", sprintf (template, varargin{:}));
endfunction

function throw (failure)
  error (struct ("identifier", failure.identifier, "message", failure.message));
endfunction

function text = getReport (failure, varargin)
  text = failure.message;
endfunction

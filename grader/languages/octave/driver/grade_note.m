function value = grade_note (number, value)
  ## Keep a value under a number, in the form that values/calls.py describes, and return it.
  ## With no arguments, return all the notes and forget them.
  persistent notes = {};
  persistent count = 0;
  MAX_NOTES = 24; MAX_NOTED = 200;
  if (nargin == 0)
    kept = [{}, notes{:}];
    value = vertcat (zeros (0, 1), kept{:});
    notes = {};
    count = 0;
    return;
  endif
  entries = [];
  if (isnumeric (value) || islogical (value))
    entries = full (double (value(1:min (end, MAX_NOTED))(:)));
    entries = real (entries) + merge (imag (entries) == 0, 0, NaN);
  endif
  if (number > numel (notes) || isempty (notes{number}))
    notes{number} = {};
  endif
  note = [number; ++count; ndims(value); numel(entries); size(value)'; entries];
  notes{number}{min (end + 1, MAX_NOTES)} = note;
endfunction

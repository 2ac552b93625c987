function numbers = grade_encode (value)
  ## One value in the format of values/wire.py.
  TOO_LARGE = 8;
  [numbers, room] = grade_value (value, 1e5, 0);
  if (room < 0)
    numbers = TOO_LARGE;
  endif
endfunction

function [numbers, room] = grade_value (value, room, depth)
  ## ROOM is how many more entries may be sent.
  NOTHING = 1; TEXT = 2; CELLS = 3; STRUCTS = 4; TEXT_ROWS = 5; MAPPING = 6; HANDLE = 7; OTHER = 9;
  numbers = OTHER;
  room -= numel (value);
  if (room < 0 || depth > 32 || ndims (value) > 8)
    room = -1;
  elseif (isnumeric (value) || islogical (value))
    numbers = grade_array (full (value));
  elseif (ischar (value) && ndims (value) == 2)
    if (rows (value) <= 1 || isempty (value))
      numbers = [TEXT; numel(value); double(value(:))];
    else
      head = [TEXT_ROWS; 2; rows(value); 1];
      [numbers, room] = grade_items (head, num2cell (value, 2), room + numel (value), depth);
    endif
  elseif (iscell (value))
    [numbers, room] = grade_items ([CELLS; ndims(value); size(value)'], value, room, depth);
  elseif (isstruct (value) && numel (value) != 1)
    head = [STRUCTS; ndims(value); size(value)'];
    [numbers, room] = grade_items (head, num2cell (value), room, depth);
  elseif (isfield (value, "grade_nothing"))
    numbers = NOTHING;
  elseif (isstruct (value))
    pairs = [__fieldnames__(value), struct2cell(value)]';
    [numbers, room] = grade_items ([MAPPING; columns(pairs)], pairs, room, depth);
  elseif (isa (value, "containers.Map"))
    pairs = [value.keys(); value.values()];
    [numbers, room] = grade_items ([MAPPING; columns(pairs)], pairs, room, depth);
  elseif (isa (value, "string") && isobject (value))
    texts = cellstr (value);
    if (numel (texts) == 1)
      texts = texts{1};
    endif
    [numbers, room] = grade_value (texts, room, depth + 1);
  elseif (is_function_handle (value))
    [numbers, room] = grade_items (HANDLE, grade_handle (value), room, depth);
  endif
endfunction

function [numbers, room] = grade_items (head, items, room, depth)
  for k = 1:numel (items)
    [items{k}, room] = grade_value (items{k}, room, depth + 1);
    if (room < 0)
      numbers = head;
      return;
    endif
  endfor
  numbers = vertcat (head, items{:});
endfunction

function numbers = grade_array (value)
  CLASSES = {"double", "logical", "complex double", "single", "complex single", "int8", ...
             "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"};
  name = class (value);
  entries = value(:);
  if (iscomplex (value))
    name = ["complex " name];
    entries = [real(entries), imag(entries)]';
  elseif (any (strcmp (name, {"int64", "uint64"})))
    entries = typecast (entries, "uint32");
  endif
  code = find (strcmp (name, CLASSES)) - 1;
  numbers = [0; code; ndims(value); size(value)'; double(entries(:))];
endfunction

function parts = grade_handle (handle)
  ## Its code, and the variables that it has captured.
  code = func2str (handle);
  captured = struct ();
  if (code(1) == "@")
    captured = functions (handle).workspace{1};
  else
    code = ["@" code];
  endif
  parts = {struct("octave", code), captured};
endfunction

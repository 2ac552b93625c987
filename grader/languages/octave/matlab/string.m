## MATLAB's string type: an array that has a whole text in each place.  These are its methods.
1;

function s = string (x = "")
  if (isa (x, "string"))
    s = x;
    return;
  elseif (ischar (x) && rows (x) <= 1)
    texts = {x};
  elseif (ischar (x))
    texts = num2cell (x, 2);
  elseif (islogical (x))
    texts = reshape ({"false", "true"}(x + 1), size (x));
  elseif (isnumeric (x))
    texts = arrayfun (@num2str, x, "UniformOutput", false);
  elseif (iscell (x))
    texts = cellfun (@(each) char (string (each)), x, "UniformOutput", false);
  else
    error ("Octave:invalid-input-type", "a %s cannot be made into text", class (x));
  endif
  texts(cellfun ("isempty", texts)) = {""};
  s = class (struct ("text", texts), "string");
endfunction

function texts = cellstr (s)
  texts = reshape ({struct(s).text}, size (s));
endfunction

function text = char (s)
  text = char (cellstr (s));
endfunction

function numbers = double (s)
  numbers = str2double (cellstr (s));
endfunction

function yes = isstring (~)
  yes = true;
endfunction

function s = plus (a, b)
  s = string (strcat (cellstr (string (a)), cellstr (string (b))));
endfunction

function yes = eq (a, b)
  yes = strcmp (cellstr (string (a)), cellstr (string (b)));
endfunction

function yes = ne (a, b)
  yes = ! (a == b);
endfunction

function s = cat (dim, varargin)
  texts = cellfun (@(each) cellstr (string (each)), varargin, "UniformOutput", false);
  s = string (cat (dim, texts{:}));
endfunction

function s = horzcat (varargin)
  s = cat (2, varargin{:});
endfunction

function s = vertcat (varargin)
  s = cat (1, varargin{:});
endfunction

function s = transpose (s)
  s = string (cellstr (s).');
endfunction

function s = ctranspose (s)
  s = transpose (s);
endfunction

function result = subsref (s, index)
  result = cellstr (s)(index(1).subs{:});
  if (strcmp (index(1).type, "{}"))
    result = result{1};
  else
    result = string (result);
  endif
  if (numel (index) > 1)
    result = subsref (result, index(2:end));
  endif
endfunction

function s = subsasgn (s, index, value)
  texts = cellstr (string (s));
  if (strcmp (index(1).type, "{}"))
    texts = subsasgn (texts, index, value);
  elseif (isnumeric (value) && isempty (value))
    texts(index.subs{:}) = [];
  else
    texts(index.subs{:}) = cellstr (string (value));
  endif
  s = string (texts);
endfunction

function disp (s)
  printf ("%s\n", cellstr (s){:});
endfunction

function text = sprintf (varargin)
  ## Each text of an array fills a field of its own.
  for k = find (cellfun ("isclass", varargin, "string"))
    texts{k} = cellstr (varargin{k})(:)';
  endfor
  others = ! cellfun ("isclass", varargin, "string");
  texts(others) = num2cell (varargin(others));
  text = sprintf ([texts{:}]{:});
  if (isstring (varargin{1}))
    text = string (text);
  endif
endfunction

function fprintf (varargin)
  has_file = double (isnumeric (varargin{1}));
  fprintf (varargin{1:has_file}, "%s", char (sprintf (varargin{1 + has_file:end})));
endfunction

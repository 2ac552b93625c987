## MATLAB's functions on text, which is a row of characters or a cell array of those.
1;

function result = grade_each_text (action, text)
  ## Text for text, or a number for each.
  if (ischar (text))
    result = action (text);
  elseif (iscellstr (text))
    result = cellfun (action, text, "UniformOutput", false);
    if (! iscellstr (result))
      result = cell2mat (result);
    endif
  else
    error ("Octave:invalid-input-type", "the first argument must be text");
  endif
endfunction

function pattern = grade_pattern (texts, varargin)
  ## A regular expression for any of these texts.  The only option is "IgnoreCase".
  if (ischar (texts))
    texts = {texts};
  endif
  pattern = ["(?:" strjoin(regexprep (texts(:)', '([^\w\s])', '\\$1'), "|") ")"];
  if (numel (varargin) == 2 && varargin{2})
    pattern = ["(?i)" pattern];
  endif
endfunction

function yes = grade_has_match (text, pattern)
  ## The extra character makes an empty text, and an empty match, like any other.
  has_match = @(each) ! isempty (regexp (["." each], ['(?s)^.' pattern], "once"));
  yes = grade_each_text (has_match, text);
endfunction

function yes = contains (text, varargin)
  yes = grade_has_match (text, [".*?" grade_pattern(varargin{:})]);
endfunction

function yes = startsWith (text, varargin)
  yes = grade_has_match (text, grade_pattern (varargin{:}));
endfunction

function yes = endsWith (text, varargin)
  yes = grade_has_match (text, [".*" grade_pattern(varargin{:}) '\z']);
endfunction

function yes = matches (text, varargin)
  yes = grade_has_match (text, [grade_pattern(varargin{:}) '\z']);
endfunction

function number = count (text, varargin)
  number = grade_each_text (@(each) numel (regexp (each, grade_pattern (varargin{:}))), text);
endfunction

function number = strlength (text)
  number = grade_each_text (@numel, text);
endfunction

function text = reverse (text)
  text = grade_each_text (@fliplr, text);
endfunction

function text = append (varargin)
  if (iscellstr (varargin))
    text = [varargin{:}];
  else
    plain = cellfun ("ischar", varargin);
    varargin(plain) = num2cell (varargin(plain));  # strcat trims what is not in a cell
    text = strcat (varargin{:});
  endif
endfunction

function text = replace (text, old, new)
  text = grade_each_text (@(each) grade_replace (each, old, new), text);
endfunction

function text = grade_replace (text, old, new)
  [kept, found] = regexp (text, grade_pattern (old), "split", "match");
  if (ischar (new) || isscalar (new))
    found(:) = new;
  else
    [~, which] = ismember (found, old);
    found = new(which)(:)';
  endif
  text = [[kept; [found, {""}]]{:}];
endfunction

function pieces = split (text, separators)
  pattern = '\s+';
  if (nargin > 1)
    pattern = grade_pattern (separators);
  endif
  if (ischar (text) || isscalar (text))
    text = char (text);
    if (nargin > 1 && isempty (separators))
      pieces = [{""}; num2cell(text(:)); {""}];
    else
      pieces = regexp (text, pattern, "split")(:);
    endif
  else
    pieces = vertcat (regexp (text(:), pattern, "split"){:});
    pieces = reshape (pieces, [size(text)(1:end - iscolumn (text)), columns(pieces)]);
  endif
endfunction

function lines = splitlines (text)
  lines = split (text, {"\r\n", "\n", "\r"});
endfunction

function joined = join (texts, separator = " ")
  if (ischar (texts))
    joined = texts;
    return;
  elseif (iscolumn (texts))
    texts = texts';
  endif
  joined = cell (rows (texts), 1);
  for k = 1:rows (texts)
    joined{k} = strjoin (texts(k, :), strrep (separator, '\', '\\'));
  endfor
endfunction

function [side, rest] = grade_side (options, usual)
  is_side = strcmp (options, "left") | strcmp (options, "right") | strcmp (options, "both");
  side = [options(is_side), {usual}]{1};
  rest = options(! is_side);
endfunction

function text = strip (text, varargin)
  [side, rest] = grade_side (varargin, "both");
  unwanted = '\s';
  if (! isempty (rest))
    unwanted = grade_pattern (rest{1});
  endif
  ends = {["^" unwanted "+"], [unwanted '+\z']}(! strcmp (side, {"right", "left"}));
  text = regexprep (text, ends, "");
endfunction

function text = pad (text, varargin)
  [side, rest] = grade_side (varargin, "right");
  total = [rest{cellfun("isnumeric", rest)}, max(strlength (text)(:))](1);
  filler = [rest{cellfun("ischar", rest)}, " "](1);
  share = struct ("right", 0, "both", 0.5, "left", 1).(side);
  lack = @(each) max (total - numel (each), 0);
  before = @(each) repmat (filler, 1, floor (share * lack (each)));
  after = @(each) repmat (filler, 1, ceil ((1 - share) * lack (each)));
  text = grade_each_text (@(each) [before(each), each, after(each)], text);
endfunction

function part = grade_extract (text, mark, is_after)
  ## A mark is a position, or text whose first occurrence counts.
  first = last = mark;
  if (! isnumeric (mark))
    [first, last] = regexp (text, grade_pattern (mark), "once");
  endif
  if (isempty (first))
    part = "";
  elseif (is_after)
    part = text(last+1:end);
  else
    part = text(1:first-1);
  endif
endfunction

function text = extractBefore (text, mark)
  text = grade_each_text (@(each) grade_extract (each, mark, false), text);
endfunction

function text = extractAfter (text, mark)
  text = grade_each_text (@(each) grade_extract (each, mark, true), text);
endfunction

function parts = extractBetween (text, first, last, varargin)
  if (nargin > 3 || ! (ischar (text) || isscalar (text)))
    error ("grade:unavailable", "extractBetween with options or several texts");
  elseif (isnumeric (first))
    parts = {char(text)(first:last)};
  else
    found = regexp (char (text), ["(?s)" grade_pattern(first) "(.*?)" grade_pattern(last)], "tokens");
    parts = vertcat (cell (0, 1), found{:});
  endif
endfunction

function text = insertBefore (text, mark, new)
  if (isnumeric (mark))
    text = append (extractBefore (text, mark), new, extractAfter (text, mark - 1));
  else
    text = replace (text, mark, [new, mark]);
  endif
endfunction

function text = insertAfter (text, mark, new)
  if (isnumeric (mark))
    text = insertBefore (text, mark + 1, new);
  else
    text = replace (text, mark, [mark, new]);
  endif
endfunction

function varargout = convertStringsToChars (varargin)
  varargout = varargin;
  for k = find (cellfun ("isclass", varargin, "string"))
    varargout{k} = cellstr (varargin{k});
    if (isscalar (varargout{k}))
      varargout(k) = varargout{k};
    endif
  endfor
endfunction

function varargout = convertCharsToStrings (varargin)
  varargout = varargin;
  for k = find (cellfun (@(each) ischar (each) || iscellstr (each), varargin))
    varargout{k} = string (varargin{k});
  endfor
endfunction

function yes = isStringScalar (x)
  yes = isstring (x) && isscalar (x);
endfunction

function texts = strings (varargin)
  texts = string (repmat ({""}, size (zeros (varargin{:}))));
endfunction

function varargout = grade_on_strings (name, varargin)
  ## Call a function that knows only characters, and give strings for the text that it returns.
  [varargin{:}] = convertStringsToChars (varargin{:});
  varargout = {};
  [varargout{1:nargout}] = feval (name, varargin{:});
  if (! isempty (varargout) && ! any (strcmp (name, {"num2str", "mat2str"})))
    [varargout{:}] = convertCharsToStrings (varargout{:});
  endif
endfunction

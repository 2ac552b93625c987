function grade_warm ()
  ## Parse the driver, and the library functions that submissions often call, so that no fork has
  ## to.  Asking for a function's number of arguments parses it without running it.
  own = strrep (glob ("grade_*.m")', ".m", "");
  common = {"mean", "std", "var", "median", "repmat", "num2str", "unique", "ismember", "isequal", ...
            "fieldnames", "strtok", "strtrim", "strsplit", "strjoin", "meansq", "fliplr", "flip"};
  for name = [own, common]
    try
      nargin (name{1});
    end_try_catch
  endfor
  std (magic (3));
  optimset ("MaxIter", 1);  # its first call parses every optimiser
endfunction

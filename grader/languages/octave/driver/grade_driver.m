function grade_driver (folder)
  ## Inside the sandbox: make the calls that are ordered, and report what came of them, in the
  ## format of layout.py.  Nothing here is trusted.  Student files that are named after a function
  ## called here are left out of the scratch folder.
  cd ([folder "/scratch"]);
  serial = 0;
  for number = 0:1e6
    order = grade_order (sprintf ("%s/orders/%d", folder, number), [folder "/bell"]);
    for batch = order.batches
      [name, count, calls] = batch{1}{:};
      outcomes = cell (1, numel (calls));
      for k = 1:numel (calls)
        outcomes{k} = grade_outcome (name, count, calls{k});
      endfor
      frame = vertcat (serial++, outcomes{:});
      ## Opened each time, since students close all files when they have written a log.
      replies = fopen ([folder "/replies"], "ab");
      if (replies < 0)
        fclose ("all");
        replies = fopen ([folder "/replies"], "ab");
      endif
      fwrite (replies, [numel(frame); frame], "double");
      fclose (replies);
    endfor
  endfor
endfunction

function order = grade_order (file, bell)
  while (isempty (stat (file)))
    channel = fopen (bell, "rb");
    if (isempty (fread (channel, 1)))
      builtin ("pause", 0.002);  # where the bell is a plain file, reading does not wait
    endif
    fclose (channel);
  endwhile
  order = load ("-mat", file);
endfunction

function numbers = grade_outcome (name, count, inputs)
  RETURNED = NUMBERS = 0; RAISED = TEXT = 2; COMPLEX = 3; TOO_LARGE = 4; OTHER = 5;
  MAX_ENTRIES = 20000;
  try
    outputs = grade_call (name, count, inputs);
    numbers = [RETURNED; count];
    for k = 1:count
      value = outputs{k};
      if (ischar (value))
        numbers = [numbers; TEXT; 0];
      elseif (! (isnumeric (value) || islogical (value)))
        numbers = [numbers; OTHER; 0];
      elseif (numel (value) > MAX_ENTRIES)
        numbers = [numbers; TOO_LARGE; 0];
      elseif (iscomplex (value) && any (imag (value(:))))
        numbers = [numbers; COMPLEX; 0];
      else
        numbers = [numbers; NUMBERS; ndims(value); size(value)'; real(full(double(value(:))))];
      endif
    endfor
  catch failure
    text = [failure.identifier "\x1f" failure.message];
    text = text(1:min (end, 1000));
    for k = 1:min (numel (failure.stack), 20)
      text = sprintf ("%s\x1f%s\x1f%d", text, failure.stack(k).file, failure.stack(k).line);
    endfor
    numbers = [RAISED; numel(text); double(text(:))];
  end_try_catch
endfunction

function outputs = grade_call (name, count, inputs)
  ## A frame of its own, so that evalin in student code finds nothing to spoil.
  [outputs{1:count}] = feval (name, inputs{:});
endfunction

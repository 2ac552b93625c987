function grade_driver (folder)
  ## Inside the sandbox: make the calls that are ordered, and report what came of them, in the
  ## format of values/wire.py.  Nothing here is trusted.
  cd ([folder "/scratch"]);
  serial = 0;
  for number = 0:1e6
    order = grade_order (sprintf ("%s/orders/%d", folder, number), [folder "/bell"]);
    for batch = order.batches
      [name, count, calls, variables, listen, versions] = batch{1}{:};
      if (iscell (versions))
        outcomes = grade_versions (name, count, calls, variables, listen, versions{:});
      else
        outcomes = grade_outcomes (name, count, calls, variables, listen);
      endif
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

function outcomes = grade_outcomes (name, count, calls, variables, listen)
  outcomes = cell (1, numel (calls));
  for k = 1:numel (calls)
    if (listen)
      format ();
      printed = evalc ("[outcome, ending] = grade_outcome (name, count, calls{k}, variables);");
      outcomes{k} = [outcome; grade_text(printed(1:min (end, 20000))); ending];
    else
      [outcome, ending] = grade_outcome (name, count, calls{k}, variables);
      outcomes{k} = [outcome; 0; ending];
    endif
  endfor
endfunction

function outcomes = grade_versions (name, count, calls, variables, listen, names, joined, lengths,
                                    rounds, traced)
  ## Every call under each text.  A function that `eval` defines hides the one in the file.
  texts = mat2cell (char (joined), 1, lengths);
  outcomes = cell (numel (calls), numel (texts) - numel (names) + 1);
  for k = 1:numel (names) - 1
    eval (texts{k}, "");
  endfor
  for version = 1:columns (outcomes)
    text = texts{numel (names) - 1 + version};
    try
      if (isempty (names{1}))
        name = text;  # a script is run as its name would be
      else
        eval (text);
      endif
    catch
      outcomes(:, version) = [1; grade_text("\x1fparse error"); 0];
      continue;
    end_try_catch
    for k = 1:numel (calls)
      grade_tick (rounds);
      outcomes(k, version) = grade_outcomes (name, count, calls(k), variables, listen);
      if (traced)
        outcomes{k, version} = [0; 1; grade_encode(grade_note ()); 0; 0];
      endif
    endfor
  endfor
  if (! isempty (names{1}))
    builtin ("clear", "-f", names{:});
  endif
endfunction

function [numbers, ending] = grade_outcome (name, count, inputs, variables)
  ## An outcome, in two pieces: what is printed goes between them.
  try
    if (! iscell (inputs))
      inputs = eval (char (inputs));
    endif
    if (iscell (variables))
      outputs = grade_script (name, inputs{1}, variables);
    else
      outputs = grade_call (name, count, inputs);
    endif
    numbers = [0; numel(outputs)];
    for output = outputs
      value = output{1};
      if (isa (value, "double") && isreal (value) && numel (value) <= 1e5)
        numbers = [numbers; 0; 0; ndims(value); size(value)'; full(value(:))];
      else
        numbers = [numbers; grade_encode(value)];
      endif
    endfor
    ending = 0;  # a call cannot change its arguments
  catch failure
    text = [failure.identifier "\x1f" failure.message];
    text = text(1:min (end, 1000));
    for k = 1:min (numel (failure.stack), 20)
      text = sprintf ("%s\x1f%s\x1f%d", text, failure.stack(k).file, failure.stack(k).line);
    endfor
    numbers = [1; grade_text(text)];
    ending = [];
  end_try_catch
endfunction

function outputs = grade_call (name, count, inputs)
  ## A frame of its own, so that evalin in student code finds nothing to spoil.
  if (count)
    [outputs{1:count}] = feval (name, inputs{:});
  else
    feval (name, inputs{:});
    outputs = {};
  endif
endfunction

function grade_outputs = grade_script (grade_name, grade_given, grade_wanted)
  ## The script shares this frame, and may clear all but the names that start with grade_.
  for [grade_value, grade_variable] = grade_given
    eval ([grade_variable " = grade_value;"]);
  endfor
  grade_run (grade_name);
  grade_outputs = grade_read_variables (grade_wanted);
endfunction

function grade_run (name)
  evalin ("caller", name);
endfunction

function values = grade_read_variables (names)
  ## Read from here, since a script's variables may hide any function in its own frame.
  values = cell (1, numel (names));
  for k = 1:numel (names)
    if (evalin ("caller", ["builtin ('exist', '" names{k} "', 'var')"]))
      values{k} = evalin ("caller", [names{k} ";"]);
    else
      values{k} = struct ("grade_nothing", 1);
    endif
  endfor
endfunction

function numbers = grade_text (text)
  numbers = [numel(text); double(text(:))];
endfunction

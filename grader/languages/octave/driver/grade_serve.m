function grade_serve ()
  ## Obey the host's orders as the prompt would.  The real one reads every folder on the path
  ## again after each line, which takes longer than a fork.
  while (true)
    order = builtin ("input", PS1 (), "s");
    try
      eval (order);
    catch failure
      disp (failure.message);
    end_try_catch
  endwhile
endfunction

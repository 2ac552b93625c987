function go_on = grade_tick (rounds)
  ## Count one round of a loop that an edit may have made endless, or allow so many ROUNDS.
  persistent left = 0;
  go_on = true;
  if (nargin)
    left = rounds;
  elseif (--left < 0)
    error ("too many rounds of a loop");
  endif
endfunction

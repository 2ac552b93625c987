function grade_prepare ()
  ## Settle the session, and say which it is.
  warning ("off", "all");
  page_screen_output (false);
  crash_dumps_octave_core (false);
  max_recursion_depth (256);
  printf ("<%d %s>\n", getpid (), OCTAVE_VERSION ());
endfunction

function grade_prepare ()
  ## Settle the session, and parse the library functions that most submissions call, so that no
  ## fork has to.
  warning ("off", "all");
  page_screen_output (false);
  crash_dumps_octave_core (false);
  max_recursion_depth (256);
  A = magic (3) * eye (3);
  mean (A); std (A); repmat (A, 1, 2); pinv (A); num2str (1.5); unique (A); isrow (A);
  optimset ("MaxIter", 1);
  printf ("<%s>\n", OCTAVE_VERSION ());
endfunction

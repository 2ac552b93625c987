function grade_fork (folder)
  ## Start a child for one submission.  It drops the terminal, which is the only way to give this
  ## process an order, and then waits; the host limits it before it gets any work.
  [pid, problem] = fork ();
  if (pid != 0)
    printf ("<%d>%s\n", pid, problem);
    return;
  endif
  unwind_protect
    nowhere = fopen ("/dev/null", "r+");
    for stream = [stdin, stdout, stderr]
      dup2 (nowhere, stream);
    endfor
    fclose ("all");
    grade_driver (folder);
  unwind_protect_cleanup
    exit (0, "force");
  end_unwind_protect
endfunction

function submit (varargin)
% SUBMIT  Grade the work in this folder, and print the report.
%
%   submit             grades every part
%   submit NAME ...    grades only those parts
%
% Nothing is sent anywhere. The first call starts `grade` on this computer, and it
% stays ready until Octave ends. `grade starter` wrote this file: it is not graded,
% and you need not change it.

  folder = fileparts (mfilename ("fullpath"));
  exercise = submit_exercise (folder, @EXERCISE_PLACES@);
  if (! iscellstr (varargin))
    error ("submit: name each part as text, as in `submit NAME`.\n");
  end
  parts = strjoin (cellfun (@submit_json, varargin, "UniformOutput", false), ", ");
  request = sprintf ('{"exercise": %s, "folder": %s, "parts": [%s], "language": "octave"}',
                     submit_json (exercise), submit_json (folder), parts);

  outcome = "";
  unwind_protect
    grader = submit_grader (@INSTALLATION@);
    fputs (grader.requests, [request "\n"]);
    fflush (grader.requests);
    [outcome, text] = submit_reply (grader);
  unwind_protect_cleanup
    % After Ctrl-C, the next call must not be given the answer to this one.
    if (isempty (outcome))
      submit_stop ();
    end
  end_unwind_protect

  if (isempty (outcome))
    error ("submit: grade ended without an answer. Try again, or run `grade doctor`.\n");
  elseif (! strcmp (outcome, "done"))
    error ("submit: %s\n", strtrim (text));
  end
  fputs (stdout, text);
  fflush (stdout);
end

function exercise = submit_exercise (folder, places)
  % A built-in exercise has one place, its name. A pack may have moved with the folder.
  exercise = places{end};
  for place = places(1:end-1)
    if (! isempty (stat ([folder filesep place{1}])))
      exercise = [folder filesep place{1}];
      return;
    end
  end
end

function grader = submit_grader (installation)
  % It is noted on the root object, which `clear all` leaves alone.
  grader = getappdata (0, "grade_submit");
  if (! isempty (grader) && submit_is_ours (grader, grader.requests)
      && submit_is_ours (grader, grader.replies) && submit_is_running (grader))
    return;
  end
  submit_stop ();

  on_path = file_in_path (getenv ("PATH"), {"grade", "grade.exe"});
  octave = [OCTAVE_EXEC_HOME() filesep "bin" filesep "octave-cli"];
  for command = {{on_path}, installation}
    program = command{1}{1};
    if (isempty (program) || ! isfile (program))
      continue;
    end
    words = [command{1}(2:end), {"prompt", sprintf("%d", getpid ()), "--octave", octave}];
    grader = struct ("program", program);
    [grader.requests, grader.replies, grader.pid] = popen2 (program, words, true);
    setappdata (0, "grade_submit", grader);
    if (strcmp (fgetl (grader.replies), "ready"))
      return;
    end
    submit_stop ();  % it is an older grade, or another program of that name
  end
  error (["submit: grade cannot be started. Install it, and start Octave from a terminal " ...
          "in which `grade` runs.\n"]);
end

function [outcome, text] = submit_reply (grader)
  % Empty lines arrive while grade works, which gives Octave its chance to notice Ctrl-C.
  outcome = text = "";
  while (isempty (outcome) && ischar (line = fgets (grader.replies)))
    if (line(1) == "|")
      text = [text line(2:end)];
    else
      outcome = strtrim (line);
    end
  end
end

function submit_stop ()
  % grade ends when its requests are closed.
  grader = getappdata (0, "grade_submit");
  setappdata (0, "grade_submit", []);
  if (! isempty (grader))
    for stream = [grader.requests, grader.replies]
      if (submit_is_ours (grader, stream))
        fclose (stream);
      end
    end
    % Asking is also what clears away a process that has ended.
    for attempt = 1:100
      if (ispc () || ! submit_is_running (grader))
        break;
      end
      pause (0.01);
    end
  end
end

function yes = submit_is_ours (grader, stream)
  % After `fclose all`, the same number may belong to one of your own files.
  yes = any (strcmp (fopen (stream), {[grader.program "-in"], [grader.program "-out"]}));
end

function yes = submit_is_running (grader)
  yes = ispc () || waitpid (grader.pid, WNOHANG ()) == 0;
end

function text = submit_json (text)
  text = ['"' strrep(strrep(strrep(text, '\', '\\'), '"', '\"'), "\n", '\n') '"'];
end

function counts = word_counts(text)
  % Count the words of a text, whatever their case. A word is a run of letters.
  %
  % Return a struct with a field for each word, in lower case, that holds its count.
  counts = struct();
  for word = regexp(lower(text), '[a-z]+', 'match')
    if ~isfield(counts, word{1})
      counts.(word{1}) = 0;
    end
    counts.(word{1}) += 1;
  end
end

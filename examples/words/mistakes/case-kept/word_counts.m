function counts = word_counts(text)
  % Words that differ only in case are counted apart.
  counts = struct();
  for word = regexp(text, '[A-Za-z]+', 'match')
    if ~isfield(counts, word{1})
      counts.(word{1}) = 0;
    end
    counts.(word{1}) += 1;
  end
end

function word_indices = processEmail(email_contents)
  vocabulary = getVocabList();
  text = regexprep(lower(email_contents), ...
                   {'<[^<>]+>', '\d+', 'https?://\S*', '\S+@\S+', '\$+'}, ...
                   {' ', 'number', 'httpaddr', 'emailaddr', 'dollar'});
  word_indices = [];
  for word = regexp(text, '[a-z]+', 'match')
    word_indices = [word_indices; find(strcmp(vocabulary, porterStemmer(word{1})))];
  end
end

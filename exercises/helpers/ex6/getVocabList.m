function vocabList = getVocabList()
  % The words of vocab.txt as a column of cells, in alphabetical order.
  % Each line of the file holds a number and a word.
  vocabList = ostrsplit(fileread('vocab.txt'), sprintf('\t\r\n'), true)(2:2:end)';
end

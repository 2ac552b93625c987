function word = porterStemmer(word)
  % The stem of a word in lower case, by M. F. Porter's algorithm of 1980:
  % 'connect' for 'connected' and for 'connections'.
  if numel(word) < 3
    return;
  end
  word = without_tense(regexprep(word, '(?<=ss|i)es$|(?<=[^s])s$', ''));
  if word(end) == 'y' && any(vowels(word(1:end - 1)))
    word(end) = 'i';
  end
  word = replace_ending(word, ...
    {'ational', 'ate'; 'tional', 'tion'; 'enci', 'ence'; 'anci', 'ance'; 'izer', 'ize';
     'bli', 'ble'; 'alli', 'al'; 'entli', 'ent'; 'eli', 'e'; 'ousli', 'ous'; 'ization', 'ize';
     'ation', 'ate'; 'ator', 'ate'; 'alism', 'al'; 'iveness', 'ive'; 'fulness', 'ful';
     'ousness', 'ous'; 'aliti', 'al'; 'iviti', 'ive'; 'biliti', 'ble'; 'logi', 'log'});
  word = replace_ending(word, ...
    {'icate', 'ic'; 'ative', ''; 'alize', 'al'; 'iciti', 'ic'; 'ical', 'ic'; 'ful', ''; 'ness', ''});
  stem = split(word, ['al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|ism|' ...
                      'ate|iti|ous|ive|ize']);
  if measure(stem) > 1
    word = stem;
  end
  if word(end) == 'e' && measure(word(1:end - 1)) > 0 && ~is_short(word(1:end - 1))
    word(end) = [];
  end
  if measure(word) > 1 && strcmp(word(end - 1:end), 'll')
    word(end) = [];
  end
end

function word = without_tense(word)
  [stem, ending] = split(word, 'eed|ed|ing');
  if strcmp(ending, 'eed')
    word = word(1:end - (measure(stem) > 0));
  elseif ~isempty(ending) && any(vowels(stem))
    if any(regexp(stem, '(at|bl|iz)$')) || is_short(stem)
      word = [stem 'e'];
    else
      word = regexprep(stem, '([^aeiouylsz])\1$', '$1');
    end
  end
end

function word = replace_ending(word, table)
  [stem, ending] = split(word, [sprintf('%s|', table{2:end, 1}) table{1}]);
  if ~isempty(ending) && measure(stem) > 0
    word = [stem table{strcmp(table(:, 1), ending), 2}];
  end
end

function [stem, ending] = split(word, endings)
  % What precedes the longest of these endings, and that ending.
  ending = regexp(word, ['(' endings ')$'], 'match', 'once');
  stem = word(1:end - numel(ending));
end

function is_vowel = vowels(stem)
  % A y is a vowel after a consonant.
  is_vowel = any(stem(:)' == ('aeiou')', 1);
  for i = find(stem == 'y')
    is_vowel(i) = i > 1 && ~is_vowel(i - 1);
  end
end

function count = measure(stem)
  % How often a consonant follows a vowel.
  count = nnz(diff(vowels(stem)) < 0);
end

function short = is_short(stem)
  short = numel(stem) > 2 && measure(stem) == 1 && ~any(stem(end) == 'wxy') ...
          && all(vowels(stem)(end - 2:end) == [0 1 0]);
end

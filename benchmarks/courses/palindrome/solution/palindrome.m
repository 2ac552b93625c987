function ok = palindrome(text)
  % Return whether the text reads the same backwards. Use recursion.
  ok = numel(text) < 2 || (text(1) == text(end) && palindrome(text(2:end - 1)));
end

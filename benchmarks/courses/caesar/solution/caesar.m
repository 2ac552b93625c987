function coded = caesar(text, shift)
  % Shift each character by any whole amount, wrapping within codes 32 to 126.
  coded = char(32 + mod(text + shift - 32, 95));
end

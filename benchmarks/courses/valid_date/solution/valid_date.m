function valid = valid_date(year, month, day)
  % Return whether this is a Gregorian date. Anything but three positive whole
  % scalars gives false.
  valid = is_count(year) && is_count(month) && is_count(day) && month <= 12;
  if valid
    leap = mod(year, 4) == 0 && (mod(year, 100) ~= 0 || mod(year, 400) == 0);
    days = [31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    valid = day <= days(month);
  end
end

function yes = is_count(x)
  yes = isscalar(x) && x >= 1 && x == fix(x);
end

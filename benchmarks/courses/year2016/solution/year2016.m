function m = year2016(n)
  % Return a row of structs, one for each day of month n of 2016, with the fields
  % month, date and day. It is empty unless n is a whole scalar from 1 to 12.
  m = [];
  if isscalar(n) && any(n == 1:12)
    dates = 1:eomday(2016, n);
    days = cellstr(datestr(datenum(2016, n, dates), 'ddd'))';
    m = struct('month', datestr([2016, n, 1, 0, 0, 0], 'mmmm'), 'date', num2cell(dates), 'day', days);
  end
end

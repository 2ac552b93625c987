% A beam of length L rests on its two ends and carries w for each unit of length.
%
% Set x to 11 equally spaced places from 0 to L, moment to the bending moment
% w x (L - x) / 2 at each, and largest to the greatest of them. Use no loop.
x = linspace(0, L, 11);
moment = w * x .* (L - x) / 2;
largest = max(moment);

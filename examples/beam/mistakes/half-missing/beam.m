% The moment is twice what it should be.
x = linspace(0, L, 11);
moment = w * x .* (L - x);
largest = max(moment);

function p = predict(theta, X)
  p = X * theta >= 0;
endfunction

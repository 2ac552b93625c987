function matrix = sparse2matrix(cellvec)
  % Build a matrix from its size, a fill value, and any number of row, column, value triples.
  matrix = repmat(cellvec{2}, cellvec{1});
  for k = 3:numel(cellvec)
    matrix(cellvec{k}(1), cellvec{k}(2)) = cellvec{k}(3);
  end
end

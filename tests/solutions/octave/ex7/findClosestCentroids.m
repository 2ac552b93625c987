function idx = findClosestCentroids(X, centroids)
  idx = zeros(size(X, 1), 1);
  for i = 1:size(X, 1)
    [~, idx(i)] = min(sum((centroids - X(i, :)) .^ 2, 2));
  end
end

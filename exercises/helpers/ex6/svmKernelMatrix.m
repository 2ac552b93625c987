function K = svmKernelMatrix(kernel, A, B)
  % A linear or Gaussian kernel of each row of A with each row of B, without a call for every pair.
  if kernel(2, 3) == 6
    K = A * B';
  else
    % A Gaussian kernel's value at one distance settles it at all others. At this one, even a
    % narrow kernel does not round to zero.
    probe = 0.1;
    squares = sumsq(permute(A, [1 3 2]) - permute(B, [3 1 2]), 3);
    K = kernel(probe, 0) .^ (squares / probe ^ 2);
  end
end

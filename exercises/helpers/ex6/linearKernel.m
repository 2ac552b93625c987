function sim = linearKernel(x1, x2)
  % The inner product.
  sim = x1(:)' * x2(:);
end

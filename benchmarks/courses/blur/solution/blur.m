function output = blur(img, w)
  % Replace each pixel of a uint8 image by the mean of those within w rows and columns.
  window = ones(2 * w + 1);
  output = uint8(conv2(double(img), window, 'same') ./ conv2(ones(size(img)), window, 'same'));
end

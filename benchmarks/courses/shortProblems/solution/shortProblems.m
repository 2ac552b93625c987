% Set the scalars a, b, c and d, and from them x, y and z.
a = 10;
b = 2.5e23;
c = 2 + 3i;
d = exp(2i * pi / 3);
x = 1 / (1 + exp((15 - a) / 6));
y = (sqrt(a) + b ^ (1 / 21)) ^ pi;
z = log(real(c ^ 2 - d ^ 2) * sin(a * pi / 3)) / abs(c) ^ 2;

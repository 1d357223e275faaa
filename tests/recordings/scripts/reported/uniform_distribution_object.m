% Expected (MATLAB's documentation):
%   2 50 1
source = makedist('Uniform', 3, 4);
drawn = random(source, 2, 50);
fprintf('%d %d %d\n', size(drawn), all(drawn(:) > 3 & drawn(:) < 4));

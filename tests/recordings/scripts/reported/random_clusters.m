% Expected (MATLAB's documentation: a column for each point of each cluster):
%   2 12
points = nngenc([0 5; 0 5], 3, 4, 0.1);
fprintf('%d %d\n', size(points));

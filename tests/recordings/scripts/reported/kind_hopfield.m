% Expected (MATLAB's documentation):
%   1 1 -1 -1
%   1 -1 1 -1
patterns = [1 1 -1 -1; 1 -1 1 -1]';
net = newhop(patterns);
fprintf('%d %d %d %d\n', round(sim(net, 2, [], patterns)));

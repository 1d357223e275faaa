% Expected (MATLAB's documentation):
%   3 1 2
net = newpnn([0 2 4; 0 1 0], ind2vec([1 2 3]), 0.5);
fprintf('%d %d %d\n', vec2ind(sim(net, [3.8 0.3 2.1; 0.2 0.1 0.7])));

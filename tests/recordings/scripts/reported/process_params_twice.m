% Expected (docs/porting.md says that a number past the end still reaches mapminmax; in the
% releases that kept the whole list, mapminmax was its second entry):
%   0 2
net = configure(feedforwardnet(2), [1 2 4; 7 5 6], [2 3 5]);
net.inputs{1}.processParams{2}.ymin = 0;
net.inputs{1}.processParams{2}.ymax = 2;
limits = net.inputs{1}.processParams{2};
fprintf('%g %g\n', limits.ymin, limits.ymax);

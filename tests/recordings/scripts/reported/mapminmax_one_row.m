% Expected (the documented formula, evaluated in Octave; that MATLAB expands the row is inferred
% from a public script that relies on it):
%   10 20 30
%   100 300 500
[~, settings] = mapminmax([10 30 15; 500 100 200], 0, 1);
restored = mapminmax('reverse', [0 0.5 1], settings);
fprintf('%g %g %g\n', restored');

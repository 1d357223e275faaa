% Expected (MATLAB's documentation, once a key is pressed):
%   after
plot(1:3);
waitforbuttonpress
disp('after');

% Expected (inferred from the documented definitions, a share of 0/0 and no counts; unconfirmed):
%   NaN 3 3 0
[share, counts] = confusion(zeros(3, 0), zeros(3, 0));
fprintf('%g %d %d %d\n', share, size(counts), sum(counts(:)));

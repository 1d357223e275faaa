% the diagonal of a matrix that grew takes its place, and is then changed
for i = 1:4
    for j = 1:4
        C(i,j) = i + j;
        D(i,j) = i * j;
        s.hit(i,j) = i - 2*j;
    end
end
C = diag(C);
C(1:2) = 0;
D = diag(D);
D(D > 5) = [1 2];
s.hit = diag(s.hit);
s.hit([1 3]) = 9;
fprintf('%g %g %g\n', [C D s.hit]');

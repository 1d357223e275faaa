A=[1, 2, ...
   3
   4 5 ...
   6;];
B=[1 -2 +3;4 - 5 6 -7];
C=[A(1,:)' A(2,:)'; 0 -1];
D=[ 1.5e-1,-.2 ; +3 4. ];
disp(mat2str([A;B]));disp(mat2str(C));disp(mat2str(D))

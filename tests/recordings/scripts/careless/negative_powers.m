x=[-2 0 2];a=-2;
disp(mat2str(-x.^2));disp(a^2);disp(-a^-2);disp(2^-a^2);disp(mat2str(10.^-(1:2)));disp(mat2str(~x==0));disp(1-a*-a)

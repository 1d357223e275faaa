x=[1 2;3 4];test=[5 6];save lk.mat x test
clear test;x=2;A=x;load lk.mat
disp(mat2str(x*x));disp(test(2)+A);test(3)=1;disp(numel(test));delete lk.mat

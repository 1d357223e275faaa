try,a(2)=1;error('x');b(2)=1;catch,a(3)=2;b(1)=5;end
k=0;while k<2,k=k+1;switch k,case 1,c(2)=1;otherwise,c(3)=2;d.x(2)=1;end,end
disp(mat2str([a b c d.x]))

f=inline('x.^2+1');g=inline('a*b','a','b');
disp(mat2str(f(1:3)));disp(g(2,3));disp(feval(f,2))

function handle_parameter
A=[1 2;3 4];disp(mat2str(apply(@(k)k*A,2,A)));disp(mat2str(apply([5 6],2,A)))
[a,b]=both(@(v)max(v),[3 8 1]);fprintf('%d %d\n',a,b)
function y=apply(f,k,A)
y=f(k)*A;
function [a,b]=both(f,v)
[a,b]=f(v);

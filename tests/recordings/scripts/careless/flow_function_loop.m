function flow_function_loop
disp(mat2str(f(3)));g(2);[a,b]=h();disp(a+b)
function r=f(n)
for i=1:n,if i>1,r(i)=p*i;end,p=i;clear q;q(i)=1;r(1)=numel(q);end
function g(n)
clear all
x(2)=1;disp(numel(x))
function [a,b]=h
for a=1:3,b=a;if a==2,return,end,end

function global_ga
global p t R S1
p=[1 2 3];t=2*p;R=1;S1=2;
[s,v]=ev([1 2 3]);fprintf('%g %g %g\n',s(1),v,R)
function [sol,val]=ev(sol,options)
global p
global t
global R
for i=1:3,W(i)=sol(i);end
R=R+1;val=1/sum((t-W.*p).^2);

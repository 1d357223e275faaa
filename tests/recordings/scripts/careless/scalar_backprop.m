x=[0.1 0.5;0.9 0.2;0.4 0.7];d=[1 0 1];
for j=1:2,for k=1:3,w(j,k)=0.1*j-0.05*k;end;end
v=[.2 -.1 .3];
for n=1:20
for p=1:size(x,1)
for k=1:3
s=0;
for j=1:2 s=s+w(j,k)*x(p,j);end
h(k)=1/(1+exp(-s));
end
y=v*h';e=d(p)-y;
for k=1:3 dv(k)=0.3*e*h(k);
for j=1:2 w(j,k)=w(j,k)+0.3*e*v(k)*h(k)*(1-h(k))*x(p,j);end
end
v=v+dv;E(n,p)=e^2/2;
end
end
disp(mat2str(sum(E([1 end],:),2)',6))

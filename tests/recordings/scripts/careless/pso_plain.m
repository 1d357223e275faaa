N=4;D=2;x=[1 2;-1 3;.5 -2;2 2];v=zeros(N,D);f=@(z)sum(z.^2);
for i=1:N,p(i)=f(x(i,:));y(i,:)=x(i,:);end
[gb gi]=min(p);pg=x(gi,:);
for t=1:10
for i=1:N
v(i,:)=0.6*v(i,:)+0.8*(y(i,:)-x(i,:))+1.1*(pg-x(i,:));
v(i,find(v(i,:)>1))=1;v(i,v(i,:)<-1)=-1;
x(i,:)=x(i,:)+v(i,:);
if f(x(i,:))<p(i) p(i)=f(x(i,:));y(i,:)=x(i,:);end
if p(i)<f(pg) pg=y(i,:);end
end
end
fprintf('%.6f %.6f\n',pg)

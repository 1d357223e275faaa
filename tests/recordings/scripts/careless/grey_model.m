x0=[71.1 72.4 72.4 72.1 71.4 72.0 71.6]';n=length(x0);
lamda=x0(1:n-1)./x0(2:n);
x1=cumsum(x0);
B=[-0.5*(x1(1:n-1)+x1(2:n)),ones(n-1,1)];Y=x0(2:n);
u=inv(B'*B)*B'*Y;a=u(1);b=u(2);
for k=0:n, f(k+1)=(x0(1)-b/a)*exp(-a*k)+b/a; end
g=[x0(1),diff(f)];
fprintf('%.4f ',g,B\Y);fprintf('\n')

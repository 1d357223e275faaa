y=[0.2 0.7 0.5];
for i=1:3
if 0.4<y(i)<0.6 c(i)=1;else c(i)=0;end
z(i)=y(i)>0.4&y(i)<0.6;
end
disp(mat2str(c));disp(mat2str(z));disp(mat2str(y(z)));disp(-z(3)+~z(1))
a=y(1)>0;b=y(2)>0;disp(a+b);disp(mat2str([a b]'));disp(a/(b-1))

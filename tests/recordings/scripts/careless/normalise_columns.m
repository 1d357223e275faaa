X=[1 10;2 30;4 20];[r c]=size(X);
for j=1:c
mx=max(X(:,j));mn=min(X(:,j));
Y(:,j)=(X(:,j)-mn)/(mx-mn);
end
Z=(X-min(min(X)))/(max(max(X))-min(min(X)));W=X/max(X);
disp(mat2str([Y Z W],4))

t=[1 2 2 3 1];y=[1 2 3 3 2];C=zeros(3);
for k=1:numel(t),C(t(k),y(k))=C(t(k),y(k))+1;end
acc=trace(C)/sum(C(:));rec=diag(C)./sum(C,2);
fprintf('%.2f\n',acc);fprintf('%d:%.2f\n',[1:3;rec'])

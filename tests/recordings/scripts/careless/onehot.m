lab=[2 1 4 3 2];
for i=1:5
 switch lab(i)
 case 1
 out(i,:)=[1 0 0 0];
 case 2
 out(i,:)=[0 1 0 0];
 case 3
 out(i,:)=[0 0 1 0];
 otherwise
 out(i,:)=[0 0 0 1];
 end
end
for i=1:5, back(i)=find(out(i,:)==max(out(i,:)));end
k=zeros(1,4);for i=1:5,[b,c]=max(out(i,:));k(c)=k(c)+1;end
disp(mat2str([back k]));disp(mat2str((k-1)./k,3))

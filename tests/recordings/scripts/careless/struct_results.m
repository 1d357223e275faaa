for h=[2 4]
 key=['h' num2str(h)];
 R.(key).err=1/h;R.(key).hist(h)=h;
end
f=fieldnames(R);
for i=1:numel(f),fprintf('%s %g %s\n',f{i},R.(f{i}).err,mat2str(R.(f{i}).hist));end
Q=R;Q.h2.hist(1)=7;disp(mat2str(R.h2.hist))
V.P=[1 2];V.T=[3;4];disp(mat2str(V.T'));V.cells=1;V.fields{2}=5;disp(V.fields{2})

for t=1:3
  for j=1:4-t
    a(j)=j*t;
  end
  b{t}=a; disp(mat2str(a))
  clear a
end
disp(numel([b{:}]))

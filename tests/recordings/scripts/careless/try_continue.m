for k=1:3
 try
  v=1:2;x=v(k);
  if k==1,continue,end
  fprintf('%d ',x)
 catch
  fprintf('bad ');break
 end
end
fprintf('%d\n',x)

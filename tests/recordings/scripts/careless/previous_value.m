for k=1:4
  if k>1, fprintf('%g ',k-prev); end
  prev=k^2;
end
fprintf('\n')

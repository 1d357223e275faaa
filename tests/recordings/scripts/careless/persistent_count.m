function persistent_count
for k=1:3,fprintf('%d ',tick());end
fprintf('\n')
function c=tick
persistent n log
if isempty(n),n=0;end
n=n+1;log(n)=n;c=sum(log);

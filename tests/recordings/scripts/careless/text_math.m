s='1011';v=s-'0';disp(v*2.^(3:-1:0)');c='a';c=char(c+1);disp(c)
n='12';disp(str2num(n)*2);disp(n*2*[1;1]);disp(length(n==n));disp(upper(s(1)))
for ch='a':'c',fprintf('%s',ch);end,fprintf('\n')

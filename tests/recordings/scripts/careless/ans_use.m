3+4;x=ans*2;max([1 5]);disp(ans+x);'abc';disp(ans)

f=1;for k=1:180,f=f*k;end
g=2;for k=1:40,g=g*g;end
s=7;for k=1:50,s=mod(s*1103515245+12345,2^31);end
fprintf('%g %g %d\n',f,g,s)

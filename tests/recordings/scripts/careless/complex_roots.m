a=1;b=2;c=5;d=b^2-4*a*c;r=(-b+sqrt(d))/(2*a);
fprintf('%g %g %g\n',real(r),imag(r),abs(r));x=d^0.5;disp(imag(x));z=2+3*i;w=z*z';disp(w)
v=zeros(1,2);v(2)=r;disp(imag(v(2)))

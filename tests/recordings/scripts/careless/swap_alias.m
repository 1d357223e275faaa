a=[1 2 3];b=a;c=b;b(1)=9;a(3)=7;d=c;c(2)=0;
h={};h{1}=a;a(1)=5;s.v=a;a(2)=5;f=@()a;a(3)=5;g=f();g(1)=0;
disp(mat2str([a;b;c;d;h{1};s.v;f();g]))

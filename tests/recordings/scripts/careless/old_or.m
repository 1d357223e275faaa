function old_or
show1();show1([]);show1(3)
function show1(x)
if nargin<1|isempty(x),x=9;end
if nargin>0&x>5,disp('big'),else disp(num2str(x)),end

c={};c{2,3}=1;c{4,1}=2;c{1,5}=3;c(5,:)={9};d=cell(0,3);d(end+1,:)={1,2,3};e={1,2;3,4};e{3,3,2}=5;
disp(mat2str([size(c) find(~cellfun('isempty',c))' size(d) size(e) find(~cellfun('isempty',e))']))
s(2,2).a=1;s(3,1).b=2;disp(mat2str([size(s) s.a s.b]))

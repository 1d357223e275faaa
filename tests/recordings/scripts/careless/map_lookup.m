m=containers.Map();m('a')=[1 2;3 4];m('b')=2;
disp(mat2str(m('a')*m('a')));k=keys(m);disp(k{2});disp(double(m.Count));disp(isKey(m,'c'))

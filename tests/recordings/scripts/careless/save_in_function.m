function save_in_function
put();disp(mat2str(fetch()));delete tmpdata.mat
function put
input=[1 2;3 4];output=[5 6];save tmpdata.mat input output
function y=fetch
load tmpdata.mat
y=[input(2,:) output input(1)];

function varargs
show2('a');show2('b',1,'x');[p,q,r]=multi();fprintf('%d%d%d\n',p,q,r)
c={1,2};disp(add(c{:}))
function show2(name,varargin)
fprintf('%s %d\n',name,numel(varargin));if nargin>1,disp(add(varargin{1},2)),end
function [a,varargout]=multi
a=1;varargout={2,3};
function s=add(a,b),s=a+b;

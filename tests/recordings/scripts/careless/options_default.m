function options_default
o=fill();disp(o.rate);q.rate=2;o=fill(q);fprintf('%d %d %d\n',o.rate,o.n,isfield(q,'n'))
end
function opts=fill(opts)
if nargin==0, opts.rate=1; end
if ~isfield(opts,'n'), opts.n=10; end
end

function d = describe(x)
d = [class(x) sprintf(' %d', size(x)) ':'];
if iscell(x)
  for k = 1:numel(x), d = [d '{' describe(x{k}) '}']; end
elseif isstruct(x)
  names = fieldnames(x);
  for k = 1:numel(x), for n = 1:numel(names), d = [d '<' names{n} '=' describe(x(k).(names{n})) '>']; end, end
elseif ~isempty(x)
  x = double(x(:));
  d = [d sprintf(' %.8g', real(x) + 0)];
  if any(imag(x)), d = [d ' i' sprintf(' %.6g', imag(x) + 0)]; end
end
end

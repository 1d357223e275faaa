n=2;fs={};for k=1:2,fs{k}=@(x)x*k+n;end;n=100;g=@(f,varargin)f(varargin{:});
s.f=@(a,b)a(b);disp(g(fs{2},1));disp(s.f([4 5],2));h=@()disp('hi');h();w=@(v)v(:)';disp(mat2str(w(eye(2))))
disp(mat2str(cellfun(@(f)f(1),fs)));q=@(x)x(1:2);disp(mat2str(q(5:9)));r={@sin};disp(r{1}(0))

function nested_counter
a=make(1);b=make(10);a();a();fprintf('%d %d\n',a(),b())
total=0;add(3);add(4);disp(total)
 function add(v)
  total=total+v;
 end
end
function h=make(step)
n=0;h=@next;
 function r=next()
  n=n+step;r=n;
 end
end

function record_calls(calls)
% Print a line of a recording for each line of the text file. Run it in this folder, under Octave:
%   octave-cli --eval "pkg load statistics signal image; record_calls('calls.txt')"
% A line is an expression, or statements of which the last assigns to a or to [a,b,...].
  for call = strsplit(strtrim(fileread(calls)), "\n")
    try
      result = strjoin(cellfun(@spelled, outputs_of(call{1}), 'UniformOutput', false), ' | ');
    catch failure
      result = ['error: ' strtok(failure.message, "\n")];
    end
    printf('%s => %s\n', call{1}, result);
  end
end

function outputs = outputs_of(call)
  variables;
  targets = regexp(call, '(?:^|; ?)(a|\[a[a-e,]*\])=', 'tokens');
  if isempty(targets)
    [call, targets] = deal(['a=' call], {{'a'}});
  end
  evalc([call ';']);
  outputs = eval(['{' regexprep(targets{end}{1}, '[][]', '') '}']);
end

function text = spelled(value)
  text = [class(value) ' ' sprintf('%dx', size(value))(1:end-1)];
  if iscell(value)
    for item = value(:)'
      text = [text ' {' spelled(item{1}) ' }'];
    end
  elseif iscomplex(value)
    text = [text sprintf(' %.10g%+.10gj', [real(value(:)) imag(value(:))]')];
  elseif ~isempty(value)
    text = [text sprintf(' %.10g', full(value))];
  end
end

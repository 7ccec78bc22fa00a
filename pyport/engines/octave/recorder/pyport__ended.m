function pyport__ended(frame, failure)
% Note that a call has returned or failed, and offer it to pyport__keep if it may be worth keeping.
global pyport__at
fields = {'telling', 'unseen', 'facts', 'now', 'is_needed', 'is_offered', 'is_repeat', 'slots', ...
          'key', 'spies', 'has_plain_inputs', 'given', 'nargout', 'signature', 'count', ...
          'stream', 'globals'};
call = cell2struct(frame, fields, 2);
pyport__at(end + 1:call.facts(3)) = 0;
call.news = call.unseen(pyport__at(call.unseen) >= call.now);
if ~call.is_repeat && (call.is_needed || call.is_offered || nargin == 2 || any([call.news, call.slots(:)']))
    call.outputs = {};
    call.failure = [];
    if nargin == 2
        call.failure = failure;
    else
        % Those that were set though not asked for count too.
        names = regexp(regexprep(call.signature, '=.*', ''), '\S+', 'match');
        % An output may be named `ans`, which every other evalin would overwrite.
        answer = {};
        if any(strcmp(names, 'ans'))
            answer = evalin('caller', '{ans}', '{}');
        end
        for name = names
            if strcmp(name{1}, 'ans') && ~isempty(answer)
                call.outputs(end + 1) = answer;
            elseif ~evalin('caller', ['builtin(''exist'', ''', name{1}, ''', ''var'')'])
                break;
            elseif strcmp(name{1}, 'varargout')
                call.outputs = [call.outputs, reshape(evalin('caller', 'varargout'), 1, [])];
            else
                call.outputs{end + 1} = evalin('caller', name{1});
            end
        end
        if ~isempty(answer)
            assignin('caller', 'ans', answer{1});
        end
    end
    pyport__keep(call);
end
if ~isempty(call.spies) && call.spies.has_handles
    pyport__spy('leave');
end
end

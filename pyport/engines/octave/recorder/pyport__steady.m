function value = pyport__steady(value, name)
% What a clock or tempname gives, replaced by what is the same on every run. Time moves on with each
% reading, in steps that add up exactly. check/clocks.py runs a call again on other clocks.
%   pyport__steady()        starts afresh, and returns how many readings there were
%   pyport__steady(clock)   sets the clock: whether it is years later, its rate, and a power
%   pyport__steady('latest')   the number of the last call to begin before the latest reading
global pyport__at
persistent count settings latest
if nargin == 0
    mlock();
    [value, count, settings, latest] = deal(count, 0, [0, 1, 1], 0);
    return;
elseif nargin == 1 && ischar(value)
    value = latest;
    return;
elseif nargin == 1
    settings = value;
    return;
end
count = count + 1;
if ~isempty(pyport__at)
    latest = pyport__at(1);
end
seconds = settings(2) * count ^ settings(3) / 1024;
days = 730486 + settings(1) * 15206.5625;
switch name
    case 'tempname'
        value = sprintf('temporary%d', count);
    case 'tempdir'
        value = ['.', filesep()];
    case 'tic'
        value = uint64(seconds * 1024);
    case 'clock'
        seconds = seconds + settings(1) * 48641;
        value = [2000, 1, 1] + settings(1) * [41, 7, 18];
        value = [value, fix(seconds / 3600), mod(fix(seconds / 60), 60), mod(seconds, 60)];
    case 'now'
        value = days + seconds / 65536;
    case 'time'
        value = (days - 719529) * 86400 + seconds;
    otherwise
        value = seconds;
end
end

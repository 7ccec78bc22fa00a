function value = pyport__perturbed(value, role, given)
% Move a value as another order of operations might. trace/perturbation.py places the calls, and
% explains the roles and the modes. With the role 'start' and settings, begin a run and move its
% inputs. With 'stop', end it and return its work.
mlock();
persistent run log step;
if nargin == 3
    if strcmp(role, 'stop')
        if ~run.units  % to a file, since the next run may be in a new Octave
            builtin('save', '-binary', run.file, 'log');
        end
        [value, run] = deal(run.work, []);
        return;
    end
    [run, log, step] = deal(given, {}, 0);
    [run.work, run.terms] = deal(0);
    run.is_steered = ~isempty(run.file);
    run.is_measuring = strcmp(run.mode, 'measure');
    run.is_rough = strcmp(run.mode, 'rough');
    if run.units && run.is_steered
        log = builtin('load', run.file).log;
    end
    if run.units && run.is_measuring
        value = moved_within(value, run);
    end
    return;
elseif isempty(run) % between runs, a constructor or a getter serves only to move an object
    return;
end
run.work = run.work + 1 + numel(value) / 500;
if run.work > run.most_work
    error('pyport:heavy', 'too much work to measure its rounding');
end
is_decision = strcmp(role, 'decision');
if ~(is_decision || isfloat(value))
    return;
end
is_result = isscalar(value) && any(strcmp(role, {'arithmetic', 'function', 'library', 'given'}));
if run.is_steered && (is_decision || is_result || any(strcmp(role, {'range', 'interpolated'})))
    step = step + 1;
    if ~run.units
        log{step} = entry(value, role, is_result);
    elseif ~isempty(log{step})
        value = held(value, role, log{step});
        if is_result
            return;
        end
    end
end
if is_decision || ~run.units || (is_result && run.is_measuring && value == round(value) && eps(value) <= 1)
    return;
end
switch role
    case {'arithmetic', 'function', 'range', 'partial sums'}
        value = moved(value, run, 1, run.is_rough && strcmp(role, 'function'));
    case 'library'
        if ~run.is_measuring && ~all(isfinite(value(:)))
            value(:) = NaN; % how far a NaN or an Inf spreads depends on the method
        end
        value = moved(value, run, max(32, run.terms / 16), ~run.is_measuring);
        run.terms = 0;
    case 'counted'
        run.terms = max(size(value));
    case 'convolved'
        if run.is_measuring
            value = with_spectrum_moved(value, run, true);
        end
    case 'zeros'
        value = with_zeros_moved(value, run);
    case {'spectrum', 'spectrum on a diagonal'}
        value = with_spectrum_moved(value, run, strcmp(role, 'spectrum'));
    case 'interpolated'
    otherwise
        value = moved_operand(value, role, run);
end
end

function logged = entry(value, role, is_result)
% What later runs are held to. A whole scalar may be a size.
logged = value;
if strcmp(role, 'range')
    logged = numel(value);
elseif is_result && ~(value ~= 0 && value == round(value) && eps(value) <= 1)
    logged = [];
end
end

function value = held(value, role, logged)
if strcmp(role, 'range')
    if numel(value) < logged
        value(logged) = 2 * value(end) - value(end - 1);
    end
    value = value(1:logged);
elseif strcmp(role, 'interpolated')
    is_off = isnan(value) | isnan(logged);
    value(is_off) = logged(is_off);
else
    value = logged;
end
end

function value = moved_operand(value, role, run)
if strcmp(role, 'terms') && run.is_measuring
    value = moved(value, run, 1 + max(size(value)) / 16, false);
elseif run.is_measuring
    value = moved(value, run, 1, strcmp(role, 'quantity') || ~(isscalar(value) || strcmp(role, 'given')));
elseif strcmp(role, 'eliminated') && ~issparse(value) && ismatrix(value)
    places = (1:rows(value))' .* (1:columns(value)); % so that symmetry stays
    value = value + run.units * eps(class(value)) * norm(value(:), Inf) * cos(places * (1 + run.salt));
end
end

function value = with_zeros_moved(value, run)
if issparse(value) || ~ismatrix(value) || all(value(:)) || (~isvector(value) && isdiag(value))
    return;
end
sizes = max(abs(value), [], 1) + zeros(size(value));
if isrow(value)
    sizes(:) = max(sizes);
elseif issquare(value) % so that symmetry stays
    sizes = min(sizes, max(abs(value), [], 2));
end
is_free = value == 0 & isfinite(sizes);
value(is_free) = moved(sizes(is_free), run, 1, true) - sizes(is_free);
end

function value = with_spectrum_moved(value, run, is_anywhere)
largest = norm(value(:), Inf);
if issparse(value) || ~isfinite(largest)
    return;
elseif ~isvector(value) && ismatrix(value) && isdiag(value)
    at = find(eye(size(value)));
elseif is_anywhere
    at = (1:numel(value))';
else
    return;
end
shift = largest * share(vec(abs(value(at))) + largest * (vec(value(at)) == 0), run, 8);
if iscomplex(value) && ~run.is_measuring
    shift = shift .* exp(1i * at * (1 + run.salt));
end
value(at) = vec(value(at)) + shift;
end

function value = moved_within(value, run)
if iscell(value)
    value = cellfun(@(item) moved_within(item, run), value, 'UniformOutput', false);
elseif isstruct(value) && ~isempty(value)
    fields = moved_within(struct2cell(value), run);
    value = reshape(cell2struct(fields, feval('__fieldnames__', value), 1), size(value));
elseif isfloat(value)
    value = moved(value, run, 1, false);
end
end

function value = moved(value, run, times, even_exact)
if issparse(value)
    [row, column, entries] = find(value);
    value = sparse(row, column, moved(entries, run, times, even_exact), rows(value), columns(value));
    return;
end
unit = eps(class(value));
if even_exact
    is_free = isfinite(value);
elseif run.is_measuring || run.is_rough
    is_free = isfinite(value) & (value ~= round(value) | abs(value) * unit > 2);
else
    [fraction, ~] = log2(double(abs(full(value))));
    is_free = isfinite(value) & mod(fraction / sqrt(unit), 1) ~= 0;
end
if any(is_free(:))
    free = value(is_free);
    value(is_free) = free + free .* share(free, run, times);
end
end

function shares = share(values, run, times)
% One or two units, up or down. That follows from the size alone, so that ties and symmetry stay.
[fraction, exponent] = log2(double(abs(full(values))));
seed = fraction + exponent / 1021;
if run.is_rough
    seed = seed + reshape(sqrt(run.work + (1:numel(values)) / 7), size(values));
end
direction = 2 * mod(seed * run.salt, 1) - 1;
drift = run.is_measuring / 16; % a term that is added again and again rounds the same way each time
shares = min(run.units * times * eps(class(values)), 2 ^ -11) * (direction + sign(direction) + drift);
end

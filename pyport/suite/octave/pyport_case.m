function [out, ran_listing] = pyport_case(routine, in)
% Run one case. drivers.py is its twin.
% Nodes may be the toolbox's objects, so nothing here looks inside one.
ran_listing = false;
if strcmp(routine, 'bagging')
    rand('state', in.seed);
    randn('state', in.seed);
    ran_listing = exist('bagging_listing', 'file') && isequal([in.n, in.b, in.a], [50, 5000, 50]);
    if ran_listing
        [out.x, out.y, out.X0, out.Y] = run_bagging_listing();
    else
        [out.x, out.y, out.X0, out.Y] = bagging(in.n, in.b, in.a);
    end
    out.figure = drawn(pyport_plots());
    return;
end

node = tree_node_w(in.max_split);
switch routine
    case 'tree_node_w'
        out.leaf_count = numel(train(node, in.X, in.labels, in.weights));
    case 'do_learn_nu'
        [leaves, out.split_error] = two_levels(node, in);
        out.leaves = tests_of(leaves);
    case 'train'
        ran_listing = exist('train_listing', 'file') && root_has_two_sides(node, in);
        if ran_listing
            out.leaves = tests_of(run_train_listing(node, in.X, in.labels, in.weights));
        else
            out.leaves = tests_of(train(node, in.X, in.labels, in.weights));
        end
    case 'get_dim_and_tr'
        out.leaves = tests_of(two_levels(node, in));
    case 'calc_output'
        out.inside = cellfun(@(leaf) calc_output(leaf, [in.X, in.unseen]), ...
                             two_levels(node, in), 'UniformOutput', false);
    case 'Classify'
        [Learners, Weights] = RealAdaBoost(node, in.X, in.labels, in.rounds);
        out.scores = Classify(Learners, Weights, [in.X, in.unseen]);
    case 'TranslateToC'
        [Learners, Weights] = GentleAdaBoost(node, in.X, in.labels, in.rounds);
        fid = fopen('model.txt', 'w');
        option = {in.six_decimals}(1:nargin('TranslateToC') - 3);
        TranslateToC(Learners, Weights, fid, option{:});
        fclose(fid);
        out.text = fileread('model.txt');
    otherwise
        [Learners, Weights, final_hyp] = feval(routine, node, in.X, in.labels, in.rounds);
        if isfield(in, 'more_rounds')
            old = {Weights, Learners};
            if isfield(in, 'scores')
                old{3} = in.scores;
            end
            [Learners, Weights, final_hyp] = feval(routine, node, in.X, in.labels, ...
                                                   in.more_rounds, old{:});
        end
        [~, warned] = lastwarn();
        out = struct('Learners', {tests_of(Learners)}, 'Weights', Weights, ...
                     'final_hyp', final_hyp, 'stopped', strcmp(warned, 'pyport:stopped'));
end
end

function [leaves, split_error] = two_levels(node, in)
[left, right, split_error] = do_learn_nu(node, in.X, in.labels, in.weights);
[inner_left, inner_right] = do_learn_nu(node, in.X, fliplr(in.labels), in.weights, right);
leaves = {left, right, inner_left, inner_right};
end

function tests = tests_of(nodes)
tests = cellfun(@(node) get_dim_and_tr(node), nodes, 'UniformOutput', false);
end

function result = root_has_two_sides(node, in)
% Elsewhere the listing lacks the toolbox's early returns.
[left, right] = do_learn_nu(node, in.X, in.labels, in.weights);
result = any(calc_output(left, in.X) & in.weights) && any(calc_output(right, in.X) & in.weights);
end

function nodes = run_train_listing(node, dataset, labels, weights)
train_listing;
end

function [x, y, X0, Y] = run_bagging_listing()
bagging_listing;
end

function picture = drawn(calls)
last = @(name) calls{2, find(strcmp(calls(1, :), name), 1, 'last')};
picture.limits = last('axis'){1};
picture.colours = last('colormap'){1};
picture.grid = last('contourf');
picture.points = calls(2, strcmp(calls(1, :), 'plot'));
end

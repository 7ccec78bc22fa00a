classdef pyport__stand_in < handle
    % In place of one of matlab.unittest's constraints, fixtures or diagnostics.
    properties
        Folder
        pyport__names = {}
        pyport__given = {}
    end

    methods
        function self = pyport__stand_in(varargin)
            self.pyport__names = varargin(1:min(nargin, 1));
            self.pyport__given = varargin(2:end);
        end

        function found = named(self, varargin)
            found = any(ismember(varargin, self.pyport__names));
        end

        function both = and(self, other)
            both = pyport__stand_in();
            both.pyport__names = [self.pyport__names, other.pyport__names];
        end

        function either = or(self, other)
            either = and(self, other);
        end

        function self = not(self)
        end

        function apply(self, test_case)
            given = self.pyport__given;
            switch self.pyport__names{1}
                case 'PathFixture'
                    before = regexp(path(), pathsep(), 'split');
                    add_folders(cellstr(given{1}), given(2:end));
                    for folder = reshape(setdiff(regexp(path(), pathsep(), 'split'), before), 1, [])
                        addTeardown(test_case, @rmpath, folder{1});
                    end
                case 'CurrentFolderFixture'
                    self.Folder = given{1};
                case {'TemporaryFolderFixture', 'WorkingFolderFixture'}
                    self.Folder = pyport__steady(tempname(), 'tempname');
                    mkdir(self.Folder);
                case 'EnvironmentVariableFixture'
                    addTeardown(test_case, @setenv, given{1}, getenv(given{1}));
                    setenv(given{1:2});
                case 'SuppressedWarningsFixture'
                otherwise
                    error('pyport has no stand-in for %s', self.pyport__names{1});
            end
            if named(self, 'CurrentFolderFixture', 'WorkingFolderFixture')
                addTeardown(test_case, @cd, pwd());
                cd(self.Folder);
            end
        end
    end
end

function add_folders(folders, options)
at = find(strncmpi(options, 'Includ', 6), 1);  % IncludingSubfolders, or IncludeSubfolders
for k = numel(folders):-1:1
    if ~isempty(at) && options{at + 1}
        addpath(genpath(folders{k}));
    else
        addpath(folders{k});
    end
end
end

classdef pyport__test_case < handle
    % In place of matlab.unittest's TestCase, and of its Fixture. See also pyport__verify.m.
    properties
        SetupDescription
        TeardownDescription
        pyport__teardowns = {}
        pyport__fixtures = {}
    end

    methods
        function addTeardown(self, varargin)
            self.pyport__teardowns = [self.pyport__teardowns, {varargin}];
        end

        function fixture = applyFixture(self, fixture)
            if isa(fixture, 'pyport__stand_in')
                apply(fixture, self);
                return;
            end
            setup(fixture);
            self.pyport__teardowns = [self.pyport__teardowns, fixture.pyport__teardowns];
            fixture.pyport__teardowns = {};
            if ismethod(fixture, 'teardown')
                addTeardown(self, @() teardown(fixture));
            end
        end

        function fixture = getSharedTestFixtures(self, name)
            for k = 1:numel(self.pyport__fixtures)
                fixture = self.pyport__fixtures{k};
                if nargin < 2 || isa(fixture, name) || (isa(fixture, 'pyport__stand_in') && ...
                                                        named(fixture, regexprep(name, '.*\.', '')))
                    return;
                end
            end
            fixture = [];
        end

        function folder = createTemporaryFolder(self)
            fixture = applyFixture(self, pyport__stand_in('TemporaryFolderFixture'));
            folder = fixture.Folder;
        end

        function log(varargin)
        end

        function onFailure(varargin)
        end
    end
end

"""The tests that a project has: which files they are, and how they run without a framework."""

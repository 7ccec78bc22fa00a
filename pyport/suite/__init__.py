"""The table of cases that joins our ports to the harness, and their fixtures."""

"""From a record, a port's outcome and a contract to a verdict.

Nothing here runs a program, or reads a source, a message or a clock.
"""

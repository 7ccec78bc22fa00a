"""The Python engine: a port in this process, or in a worker that can be stopped."""

"""The side-by-side study site."""

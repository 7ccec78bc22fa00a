"""Run a .m and its port, compare them, and locate a difference. Knows no particular port."""

"""`pyport port`: from a .m file's tree, and the kinds of value that it was seen with, to Python."""

"""`pyport explore`: find calls for the functions that no driver reaches, and write a driver."""

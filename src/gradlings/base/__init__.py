"""What every layer shares: plain data, the way a case is called, errors and files."""

"""The shipped rules, one to a file. A folder holds the rules that one game adds."""

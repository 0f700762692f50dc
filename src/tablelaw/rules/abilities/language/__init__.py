"""The words, clauses and formulas that an ability is written in, and the slips that are refused."""

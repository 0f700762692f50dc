"""Forum posts and their markup."""

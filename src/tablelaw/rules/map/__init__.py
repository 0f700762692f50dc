"""What the battle map works out. Only `ground` is loaded while there is no map."""

"""The program's own commands, one to a module. Commands of play come from the rules."""

"""Holding posted dice and bonuses against those that the rules would roll."""

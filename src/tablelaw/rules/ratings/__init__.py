"""A point-buy game in which every ability is a rating."""

"""Commands that make a campaign, and bring in its creatures and rules."""

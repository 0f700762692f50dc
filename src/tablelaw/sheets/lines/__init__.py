"""The lines that sheets, stat blocks and exports all write alike: attacks, armor, classes and defenses."""

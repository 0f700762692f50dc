"""One vocabulary, written as data, for monsters' powers, class features, feats, spells, items and a GM's own."""

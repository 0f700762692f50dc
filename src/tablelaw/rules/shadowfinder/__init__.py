"""ShadowFinder: general rules for modern urban fantasy, on top of Starfinder."""

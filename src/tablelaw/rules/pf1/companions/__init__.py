"""Animal companions, mounts, eidolons and familiars."""

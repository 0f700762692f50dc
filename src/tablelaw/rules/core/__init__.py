"""Bookkeeping that every game needs: the roster, turns, time, effects and harm."""

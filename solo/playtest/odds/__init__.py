"""`solo odds`: exact figures, for which no game is played."""

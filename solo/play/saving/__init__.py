"""A game as it is saved: slots, turns and checkpoints, and resuming after an edit."""

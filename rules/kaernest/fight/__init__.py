"""Kaernest's fights."""

"""The rules engine: what every game shares, and one package for each ruleset."""

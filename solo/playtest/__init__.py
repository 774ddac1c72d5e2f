"""The playtest laboratory: bots, parallel runs, statistics and reports."""

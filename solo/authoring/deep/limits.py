"""The deep check's time limit, which `solo check --help` can tell without importing the search."""

SECONDS = 20

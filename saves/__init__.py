"""The SQLite store and its migrations. It knows rows and JSON, and nothing of games."""

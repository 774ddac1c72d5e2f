"""Expressions, effects and text templates, compiled to callables."""

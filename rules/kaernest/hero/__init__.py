"""A Kaernest character: the sheet, and the rules that change it."""

"""From files to a frozen, checked Adventure, or to every problem with its file and line."""

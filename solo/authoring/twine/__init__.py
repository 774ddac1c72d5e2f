"""`solo import`: a Twine story as an adventure. It runs nothing and fetches nothing."""

"""The loop: an Adventure, a state and an answer give events and the next prompt."""

"""What an adventure is: its scenes, outcomes, clocks and tables, as frozen declarations."""

"""Holds the search of schedules to a plain enumeration of them, on generated programs."""

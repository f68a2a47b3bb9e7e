"""Sensor logs and diaries, as plain tables and in the layouts of the public data sets."""

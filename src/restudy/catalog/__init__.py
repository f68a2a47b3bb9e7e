"""What exists: chapters, their papers and claims, data sets, and records of runs. Cheap to import."""

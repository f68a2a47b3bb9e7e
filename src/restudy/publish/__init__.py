"""What readers see: the book, run reports and sweep reports."""

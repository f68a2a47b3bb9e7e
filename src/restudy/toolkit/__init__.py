"""What several parts of the book share: readers, splits, intervals and plots."""

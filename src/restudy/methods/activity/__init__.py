"""Daily activity."""

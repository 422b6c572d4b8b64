"""Try one function against one exercise, and say what went wrong."""

"""`compare`: a puzzle and an answer that only one of two genres accepts."""

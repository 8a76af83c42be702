"""The plain data that every stage shares: places, boards, checked genres and puzzles."""

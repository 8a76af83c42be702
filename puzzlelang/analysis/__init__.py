"""What follows from a genre's rules before any search."""

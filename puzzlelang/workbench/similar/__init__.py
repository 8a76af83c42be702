"""`similar`: the shipped genres that are the same as a genre, stronger, weaker or near."""

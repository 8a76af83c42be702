"""What every stage may use: the cache, the limits, the shipped files, and users' files."""

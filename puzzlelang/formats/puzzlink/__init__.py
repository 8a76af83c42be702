"""Links of puzz.link and its mirrors."""

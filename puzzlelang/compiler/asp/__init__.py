"""From formulas and templates to ASP rules."""

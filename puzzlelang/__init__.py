"""Rules in, verdict out."""

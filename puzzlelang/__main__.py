"""`python -m puzzlelang` is the `puzzlelang` command."""

from puzzlelang.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

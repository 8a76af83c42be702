"""Runs clingo, in worker processes that can be stopped at any moment."""

from puzzlelang.engine.pool import Budget, expect_compiling, run, stop_workers, warm_up

__all__ = ["Budget", "expect_compiling", "run", "stop_workers", "warm_up"]

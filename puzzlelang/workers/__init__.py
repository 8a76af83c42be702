"""Processes that run a task, and can be stopped at any moment."""

from puzzlelang.workers.pool import Budget, expect_compiling, run, stop_workers, warm_up

__all__ = ["Budget", "expect_compiling", "run", "stop_workers", "warm_up"]

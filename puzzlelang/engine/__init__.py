"""Runs clingo, in worker processes that can be stopped at any moment."""

from puzzlelang.engine.pool import Budget, run, stop_workers, warm_up

__all__ = ["Budget", "run", "stop_workers", "warm_up"]

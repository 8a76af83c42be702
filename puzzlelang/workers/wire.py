"""The messages between a process and its workers: pickles, each behind its length."""

from __future__ import annotations

import io
import pickle
from functools import lru_cache
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    from puzzlelang.model.genre import Genre


def send(stream: IO[bytes], message: object) -> None:
    from puzzlelang.model.genre import Genre  # late, so that a worker can start while the model loads

    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer)
    pickler.dispatch_table = {Genre: lambda genre: (_unpack, (_pack(genre),))}
    pickler.dump(message)
    stream.write(buffer.tell().to_bytes(8, "big") + buffer.getvalue())
    stream.flush()


def receive(stream: IO[bytes]) -> bytes | None:
    """The next message, still pickled; None once the other side has gone."""
    header = stream.read(8)
    size = int.from_bytes(header, "big")
    data = stream.read(size)
    return data if len(header) == 8 and len(data) == size else None


# A genre travels with every puzzle of a batch, so each side converts it only once.
@lru_cache(maxsize=32)
def _pack(genre: Genre) -> bytes:
    return pickle.dumps(genre)


@lru_cache(maxsize=32)
def _unpack(data: bytes) -> Any:
    return pickle.loads(data)

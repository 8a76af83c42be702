"""Holds the command line's own messages to `messages.txt`. After a change, set UPDATE_SNAPSHOTS=1 and read the diff."""

import os
import shlex
from pathlib import Path

from puzzlelang.cli.failures import as_error

SNAPSHOT = Path(__file__).with_name("messages.txt")

BAD_LINES = """
slove one.puzzle
one.puzzle
solve
solve cave
solve cavve one.puzzle
solve lamps one.puzzle
solve - -
solve one.puzzle --jsn
solve one.puzzle --timeout 0
solve one.puzzle --timeout nan
solve one.puzzle --jobs 0
solve one.puzzle --threads 65
solve one.puzzle --memory lots
solve one.puzzle --memory 4
solve - --watch
solve one.puzzle -o one.jpg
check one.puzzle
check one.puzzle two.puzzle --answer both.answer
check - --answer -
count cave --size 4
count --size 4x4
compile
convert one.puzzle --to puzzle --answer
convert one.puzzle --to penpa --answer
render one.puzzle -o nowhere/one.svg
genres --with torus
new 'my idea'
new lamps
new idea --with torus
new cave --from cave
new elsewhere/idea --from lamps.rules
""".strip().splitlines()


def test_each_slip_has_its_message(run, folder):
    before, transcript = sorted(folder.iterdir()), ""
    for line in BAD_LINES:
        ran = run(*shlex.split(line))
        assert ran.out == "", line
        transcript += f"$ puzzlelang {line}\n{ran.err.replace(os.sep, '/')}[exit {ran.code}]\n\n"
    transcript += f"{as_error(MemoryError())}\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(transcript, "utf-8")
    assert transcript == SNAPSHOT.read_text("utf-8")
    assert sorted(folder.iterdir()) == before

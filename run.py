"""Runs puzzlelang from this folder, in a virtual environment that it sets up the first time.

python run.py solve examples/cave.puzzle    any puzzlelang command, in .venv
python run.py pytest                        the tests, in .venv-test
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def environment(name: str, extras: str) -> Path:
    """The Python of a virtual environment that holds this project as pyproject.toml now describes it."""
    folder = ROOT / name
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    installed, wanted = folder / "installed.toml", (ROOT / "pyproject.toml").read_bytes()
    if not (python.exists() and installed.exists() and installed.read_bytes() == wanted):
        print(f"Setting up {name} ...", file=sys.stderr)
        venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")  # as `python -m venv` does
        pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*pip, "--editable", f"{ROOT}{extras}"], stdout=sys.stderr):
            sys.exit("pip could not install puzzlelang; its message is above")
        subprocess.call([str(python), "-m", "compileall", "-q", str(ROOT / "puzzlelang")])
        installed.write_bytes(wanted)
    return python


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what tells an older Python so)
        sys.exit("puzzlelang needs Python 3.11 or later")
    if arguments[:1] == ["pytest"]:
        command = [str(environment(".venv-test", "[dev]")), "-m", "pytest", "-n", "auto", *arguments[1:]]
    else:
        extras = "[studio,pictures]" if arguments[:1] in (["studio"], ["render"]) else ""
        command = [str(environment(".venv-extras" if extras else ".venv", extras)), "-m", "puzzlelang", *arguments]
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

import atexit
import os
import shutil
import tempfile

# The tests share one cache of their own, so that they neither read nor fill the user's.
if "PUZZLELANG_CACHE" not in os.environ:
    os.environ["PUZZLELANG_CACHE"] = tempfile.mkdtemp(prefix="puzzlelang-tests-")
    atexit.register(shutil.rmtree, os.environ["PUZZLELANG_CACHE"], ignore_errors=True)

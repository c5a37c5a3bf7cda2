"""Runs the Python program that is its argument, with calls nested at most PROBE_DEPTH deep.

If a RecursionError ends one of its threads, this writes a report as probe.c does.
"""

import os
import runpy
import sys
import threading
import traceback
from types import TracebackType
from typing import Optional

SHOWN_FRAMES = 200


def report(kind: type, _error: object, trace: Optional[TracebackType]) -> None:
    if not issubclass(kind, RecursionError):
        return
    frames = list(traceback.walk_tb(trace))[-SHOWN_FRAMES:]
    with open("cli-report.probe", "w", encoding="utf-8") as reports:
        print("ERROR: ProbeSanitizer: stack-overflow", file=reports)
        for frame, line in reversed(frames):
            code = frame.f_code
            print(f"@frame {code.co_name} at {code.co_filename}:{line}", file=reports)
    os._exit(1)


set_limit = sys.setrecursionlimit
sys.setrecursionlimit = lambda limit: set_limit(min(limit, int(os.environ["PROBE_DEPTH"])))
sys.excepthook = report
threading.excepthook = lambda failure: report(*failure[:3])
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")

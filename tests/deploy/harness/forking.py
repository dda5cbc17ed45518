"""Calls a function in a copy of this process, so that nothing it changes stays."""

import os
import pickle
import signal
import traceback

_PATIENCE_SECONDS = 1800


def in_fork(function, *arguments):
    """The function's result. If it raises, RuntimeError with its traceback."""
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        signal.alarm(_PATIENCE_SECONDS)
        try:
            try:
                answer = pickle.dumps((function(*arguments), None))
            except BaseException:
                answer = pickle.dumps((None, traceback.format_exc()))
            with open(writing, "wb") as stream:
                stream.write(answer)
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as stream:
        answer = stream.read()
    os.waitpid(child, 0)
    result, failure = pickle.loads(answer) if answer else (None, "the fork died")
    if failure:
        raise RuntimeError(failure)
    return result

"""The undercloud's process: loads the release's code, then forks for each task on stdin."""

import gc
import os
import pickle
import sys
import traceback
import warnings

from tests.deploy.harness import filesystem
from tests.deploy.harness.forking import in_fork


def main(release, manner, mount_point, *sources):
    tasks_in, answers_out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # No question finds a terminal, and nothing printed gets into an answer.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    filesystem.install(mount_point, *sources)

    # Upstream's modules look for their files as they are imported.
    gc.disable()
    warnings.showwarning = lambda *_warning: None
    from tests.deploy.harness import deploying, os_net_config

    deploying.prepare(release, shortcuts=manner == "shortcuts")
    gc.freeze()
    gc.enable()
    tasks = {
        "deploy": lambda job: deploying.deploy(release, job),
        "judge": lambda texts: [os_net_config.judge(text) for text in texts],
    }
    while tasks_in.peek(1):
        task, subject = pickle.load(tasks_in)
        try:
            answer = in_fork(tasks[task], subject)
        except RuntimeError:
            answer = RuntimeError(traceback.format_exc())
        pickle.dump(answer, answers_out)
        answers_out.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
    # Unloading Heat takes a second.
    os._exit(0)

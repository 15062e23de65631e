"""Log the resource usage of each Python process that has this directory on its PYTHONPATH.

At exit, a process appends its job's name, its CPU seconds and its peak megabytes to the file that
NOVEL_TOPOLOGY_USAGE names. It avoids pathlib, whose import would add to the measurement.
"""

import atexit
import os
import sys
import time


@atexit.register
def log_usage():
    job_name = sys.argv[1] if sys.argv[0].endswith("run_job.py") else "snakemake"
    # The peak that getrusage reports would include that of the parent process.
    with open("/proc/self/status") as status:  # noqa: PTH123
        peak_kilobytes = next(line.split()[1] for line in status if line.startswith("VmHWM"))
    with open(os.environ["NOVEL_TOPOLOGY_USAGE"], "a") as stream:  # noqa: PTH123
        stream.write(f"{job_name}\t{time.process_time()}\t{int(peak_kilobytes) / 1024}\n")

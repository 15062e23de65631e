"""A real Slurm cluster of one node, on loopback and in a temporary directory."""

import getpass
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support.deployment import run_command
from support.requirements import require

POLL_INTERVAL_SECONDS = 0.25
TIMEOUT_SECONDS = 300
PROGRAMS = ("munged", "slurmctld", "slurmd", "sbatch", "srun")
SLURM_CONF = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={controller}
SlurmdPort={node}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={directory}/munge.socket
StateSaveLocation={directory}
SlurmdSpoolDir={directory}
SlurmctldPidFile={directory}/slurmctld.pid
SlurmdPidFile={directory}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MinJobAge={min_job_age}
MessageTimeout=60
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000 Gres=gpu:2
PartitionName=main Nodes=node Default=YES State=UP
"""


@contextmanager
def start_cluster(monkeypatch, min_job_age=3600):
    """Start the daemons, point Slurm's commands at them, and stop them on exit."""
    require(all(map(shutil.which, PROGRAMS)), "Slurm and Munge are not installed")
    with ExitStack() as stack:
        # Munge's socket needs a short path that every user can access.
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        directory.chmod(0o755)
        _write_configuration(directory, min_job_age)
        monkeypatch.setenv("SLURM_CONF", str(directory / "slurm.conf"))
        monkeypatch.setenv("PATH", str(directory), prepend=os.pathsep)

        def start_daemon(*command):
            daemon = stack.enter_context(subprocess.Popen(command))
            stack.callback(daemon.terminate)

        file_options = ("socket", "key-file", "pid-file", "seed-file")
        munge_options = [f"--{name}={directory}/munge.{name}" for name in file_options]
        start_daemon("munged", "--foreground", *munge_options)
        _wait_until((directory / "munge.socket").exists)
        start_daemon("slurmctld", "-D")
        start_daemon("slurmd", "-D", "-N", "node")
        _wait_until(lambda: "idle" in subprocess.getoutput("sinfo --format=%T").splitlines())
        stack.callback(_cancel_all_jobs)
        yield


def list_submissions():
    """Return the fields of each Slurm job, in the order of submission."""
    lines = run_command("scontrol", "--oneliner", "show", "jobs").splitlines()
    jobs = [dict(re.findall(r"(\w+)=(\S*)", line)) for line in lines]
    return sorted(jobs, key=lambda job: int(job["JobId"]))


def _write_configuration(directory, min_job_age):
    with (
        socket.create_server(("127.0.0.1", 0)) as controller,
        socket.create_server(("127.0.0.1", 0)) as node,
    ):
        ports = {"controller": controller.getsockname()[1], "node": node.getsockname()[1]}
    host = socket.gethostname().partition(".")[0]
    settings = SLURM_CONF.format(
        directory=directory, host=host, user=getpass.getuser(), min_job_age=min_job_age, **ports
    )
    (directory / "slurm.conf").write_text(settings)
    # Slurm accepts any device file as a GPU.
    gpus = (f"Name=gpu File=/dev/{name} Flags=no_gpu_env\n" for name in ("null", "zero"))
    (directory / "gres.conf").write_text("".join(gpus))
    (directory / "munge.key-file").touch(0o600)
    (directory / "munge.key-file").write_bytes(os.urandom(128))
    # Snakemake drops SLURM_CONF before it calls srun.
    srun = f'#!/bin/sh\nSLURM_CONF={directory}/slurm.conf exec {shutil.which("srun")} "$@"\n'
    (directory / "srun").write_text(srun)
    (directory / "srun").chmod(0o755)


def _cancel_all_jobs():
    run_command("scancel", "--user", getpass.getuser())
    _wait_until(lambda: not run_command("squeue", "--noheader"))


def _wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Slurm did not reach the expected state in {TIMEOUT_SECONDS} s")
        time.sleep(POLL_INTERVAL_SECONDS)

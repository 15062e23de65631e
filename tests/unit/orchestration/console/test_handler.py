"""The log handler, driven by synthetic events."""

import logging
import os
from types import SimpleNamespace

import pytest
from snakemake.settings.types import OutputSettings
from snakemake_interface_logger_plugins.common import LogEvent

from orchestration.console.handler import ConsoleHandler
from orchestration.runtime.messages import format_message

RULE_COUNT = 30
JOB_COUNT = 300


def make_handler(directory):
    report_job = SimpleNamespace(
        rule=SimpleNamespace(name="report"), output=[directory / "report.html"]
    )
    workflow = SimpleNamespace(
        output_settings=OutputSettings(),
        touch=False,
        execution_settings=SimpleNamespace(debug=False, edit_notebook=None),
        dag=SimpleNamespace(jobs=[report_job]),
    )
    return ConsoleHandler(workflow, logging.NullHandler(), str(directory / "full.log"))


def send_event(handler, event=None, level=logging.INFO, text="", **fields):
    handler.handle(logging.makeLogRecord({"event": event, "levelno": level, "msg": text} | fields))


def simulate_job(handler, job_id, log_path, *, fails):
    levels = [logging.INFO, logging.WARNING]
    if fails:
        levels.append(logging.ERROR)
    messages = [format_message(level, f"Book {job_id}.\nRemedy {job_id}.") for level in levels]
    log_path.write_text("\n".join(messages))
    fields = {"jobid": job_id, "rule_name": f"rule{job_id % RULE_COUNT}", "log": [log_path]}
    send_event(handler, level=logging.WARNING, text="A warning.")
    send_event(handler, LogEvent.JOB_INFO, wildcards={}, **fields)
    os.write(1, b"A library prints this.\n")
    if fails:
        send_event(handler, LogEvent.JOB_ERROR, indent=False, rule_msg=None, **fields)
    else:
        send_event(handler, LogEvent.JOB_FINISHED, job_id=job_id)


@pytest.mark.parametrize("has_failures", [False, True])
def test_console_handler_with_maximal_output_prints_at_most_80_lines(tmp_path, capfd, has_failures):
    (tmp_path / "answer.txt").write_text("A verdict.\n" * 500)
    handler = make_handler(tmp_path)
    job_counts = {f"rule{index}": JOB_COUNT // RULE_COUNT for index in range(RULE_COUNT)}
    send_event(handler, LogEvent.WORKFLOW_STARTED)
    send_event(handler, LogEvent.RUN_INFO, stats=job_counts | {"total": JOB_COUNT})
    for job_id in range(JOB_COUNT):
        fails = has_failures and job_id % 2 == 1
        simulate_job(handler, job_id, tmp_path / f"{job_id}.log", fails=fails)
    handler.close()

    captured = capfd.readouterr()
    lines = (captured.err + captured.out).splitlines()
    # Snakemake prints two lines before it reads the Snakefile, Make two, and the tagger two.
    assert 50 < len(lines) <= 74
    expected = "Remedy 299." if has_failures else f"The report is {tmp_path / 'report.html'}"
    assert lines[-1] == expected
    assert (tmp_path / "full.log").read_text().count("A library") == JOB_COUNT

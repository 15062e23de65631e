"""The `novel-topology` command."""

import sys

import pytest

from orchestration import cli


def run_cli(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["novel-topology", *map(str, arguments)])
    cli.main()


def test_init_overwrites_no_file(tmp_path, monkeypatch):
    profile_path = tmp_path / "profiles/slurm/config.yaml"
    profile_path.parent.mkdir(parents=True)
    profile_path.write_text("edited")
    run_cli(monkeypatch, "init", tmp_path)
    (tmp_path / "config.yaml").write_text("edited")
    with pytest.raises(SystemExit, match="nothing was changed"):
        run_cli(monkeypatch, "init", tmp_path)
    with pytest.raises(SystemExit, match="Cannot write"):
        run_cli(monkeypatch, "init", profile_path)
    assert profile_path.read_text() == (tmp_path / "config.yaml").read_text() == "edited"


def test_run_outside_study_suggests_init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="novel-topology init"):
        run_cli(monkeypatch, "run")


def test_run_uses_all_cores_only_without_profile(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(cli.os, "execv", lambda _, command: commands.append(command))
    monkeypatch.delenv("SNAKEMAKE_PROFILE", raising=False)
    run_cli(monkeypatch, "init", tmp_path)
    monkeypatch.chdir(tmp_path)
    run_cli(monkeypatch, "run", "grid")
    run_cli(monkeypatch, "run", "--profile", "profiles/slurm")
    assert ["--cores=all" in command for command in commands] == [True, False]

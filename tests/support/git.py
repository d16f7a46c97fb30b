"""Git repositories inside a test's directory."""
import subprocess


def git(gate, *args, date="2026-03-01T12:00:00+02:00"):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", *args]
    env = {**gate.env, "GIT_COMMITTER_DATE": date, "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.run(
        command, cwd=gate.directory, env=env, check=True, capture_output=True, text=True
    ).stdout.strip()

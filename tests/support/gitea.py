"""A real Gitea on loopback, offline, with its data in a temporary directory."""
import contextlib
import json
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

CONFIG = """
WORK_PATH = {home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = {home}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""


class Gitea:
    def __init__(self, home):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.api = f"http://127.0.0.1:{port}/api/v1"
        config = home / "app.ini"
        config.write_text(CONFIG.format(home=home, port=port))
        self.command = [shutil.which("gitea"), "--config", config, "--work-path", home]
        self.how = {"cwd": home, "env": {"PATH": os.environ["PATH"], "HOME": str(home), "USER": "nobody"}}
        if os.geteuid() == 0:  # Gitea refuses root
            nobody = pwd.getpwnam("nobody")
            self.how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in home, config:
                os.chown(path, nobody.pw_uid, nobody.pw_gid)

    def admin(self, *args):
        done = subprocess.run([*self.command, *args], capture_output=True, text=True, timeout=120, **self.how)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def add_user(self, name):
        details = ["--email", f"{name}@example.org", "--random-password", "--must-change-password=false"]
        self.admin("admin", "user", "create", "--username", name, *details)
        return self.token(name, "all")

    def token(self, user, scopes):
        details = ["--username", user, "--token-name", scopes, "--scopes", scopes, "--raw"]
        return self.admin("admin", "user", "generate-access-token", *details).split()[-1]

    def call(self, token, method, path, **body):
        headers = {"Content-Type": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}
        request = urllib.request.Request(self.api + path, json.dumps(body).encode() if body else None, headers)
        request.method = method
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as answer:
            return json.load(answer)

    def is_up(self):
        with contextlib.suppress(OSError):
            return self.call(None, "GET", "/version")


@contextlib.contextmanager
def running_gitea():
    # Not pytest's directory, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="gitea-") as home, tempfile.TemporaryFile("w+") as log:
        gitea = Gitea(Path(home))
        process = subprocess.Popen([*gitea.command, "web"], stdout=log, stderr=log, **gitea.how)
        try:
            deadline = time.monotonic() + 120
            while not gitea.is_up():
                assert process.poll() is None and time.monotonic() < deadline, (log.seek(0), log.read())
                time.sleep(0.1)
            yield gitea
        finally:
            process.kill()
            process.wait()

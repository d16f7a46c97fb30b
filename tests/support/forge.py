"""A loopback imitation of GitHub's and GitLab's comment APIs, and the variables of a job that uses them."""
import json
import re
import threading
from collections import namedtuple
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

TOKEN = "s3cret-t0ken"
MARKER = "<!-- benchgate:default -->"
HEAD = {"sha": "a" * 40, "ref": "faster", "repo": {"full_name": "fork/project"}}
HANG, DROP = "hang", "drop"
Request = namedtuple("Request", "method path headers body")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, content, headers = self.server.answer(Request(self.command, self.path, self.headers, body))
        if status in (HANG, DROP):
            self.server.closing.wait(None if status == HANG else 0)
            self.close_connection = True
            return
        data = json.dumps(content).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(data)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_PUT = answer

    def log_message(self, *_):
        pass


class Forge(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.login = "bot"
        self.comments, self.requests, self.faults = [], [], []
        self.pulls = [{"number": 7, "head": HEAD}]
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def add(self, body, login, **fields):
        """Ids need 64 bits, as on GitHub."""
        names = {"user": {"login": login}, "author": {"username": login}}
        self.comments.append({"id": 2**40 + len(self.comments), "body": body, **names, **fields})
        return self.comments[-1]

    def fail(self, request, status, message="", headers=None, times=1, stored=False):
        """Answers so to the next requests whose "METHOD path" matches. If `stored`, they still take effect."""
        self.faults += [(request, stored, (status, {"message": message}, headers or {}))] * times

    def seen(self, method):
        return [request for request in self.requests if request.method == method]

    def bodies(self):
        return [comment["body"] for comment in self.comments]

    def answer(self, request):
        self.requests.append(request)
        for fault in self.faults:
            pattern, stored, reply = fault
            if re.search(pattern, f"{request.method} {request.path}"):
                self.faults.remove(fault)
                if stored:
                    self.serve(request)
                return reply
        return self.serve(request)

    def serve(self, request):
        path, _, query = request.path.partition("?")
        route = f"{request.method} {path}"
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}, {}
        if route == "GET /api/user":
            return 200, {"login": self.login, "username": self.login}, {}
        if route == "GET /api/repos/org/project/pulls":
            return 200, self.pulls, {}
        for pull in self.pulls:
            if route == f"GET /api/repos/org/project/pulls/{pull['number']}":
                return 200, pull, {}
        notes = r"/api/projects/(5|org%2Fproject)/merge_requests/7/notes"
        thread = rf"(/api/(repos/org/project|repositories/5)/issues/7/comments|{notes})"
        if re.fullmatch(f"GET {thread}", route):
            return self.page(int(parse_qs(query).get("page", [1])[0]), "notes" in path)
        if re.fullmatch(f"POST {thread}", route):
            return 201, self.add(json.loads(request.body)["body"], self.login), {}
        for comment in self.comments:
            if re.fullmatch(f"(PATCH /api/repos/org/project/issues/comments|PUT {notes})/{comment['id']}", route):
                comment["body"] = json.loads(request.body)["body"]
                return 200, comment, {}
        return 404, {"message": "Not Found"}, {}

    def page(self, number, is_gitlab):
        start, end = 100 * (number - 1), 100 * number
        has_more = end < len(self.comments)
        link = f"<{self.url}/api/repositories/5/issues/7/comments?page=%d>"
        headers = {"Link": f'{link % 1}; rel="first"' + (f', {link % (number + 1)}; rel="next"' if has_more else "")}
        if is_gitlab:
            headers = {"X-Next-Page": number + 1 if has_more else "", "Link": '</elsewhere>; rel="next"'}
        return 200, self.comments[start:end], headers


def pull_request_event(head=HEAD, number=7):
    return {"number": number, "pull_request": {"number": number, "head": head, "base": {"sha": "b" * 40}}}


def workflow_run_event(head=HEAD, **fields):
    run = {"head_sha": head["sha"], "head_branch": head["ref"], "head_repository": head["repo"]}
    return {"workflow_run": {"event": "pull_request", "conclusion": "success", "pull_requests": [], **run, **fields}}


def github_job(gate, api, name="pull_request", event=None, **variables):
    """Makes the following runs steps of a GitHub Actions job."""
    gate.env |= {
        "GITHUB_API_URL": api,
        "GITHUB_REPOSITORY": "org/project",
        "GITHUB_TOKEN": TOKEN,
        "GITHUB_EVENT_NAME": name,
        "GITHUB_EVENT_PATH": str(gate.directory / gate.write("event.json", event or pull_request_event())),
        "GITHUB_STEP_SUMMARY": str(gate.directory / gate.write("summary.md", "")),
        "GITHUB_OUTPUT": str(gate.directory / gate.write("outputs", "")),
        **variables,
    }


def artifact(gate, pair, head=HEAD, number=7, **fields):
    """A directory like that of `run --save`, from a base's and a candidate's file."""
    for side, name in zip(("baseline", "candidate"), pair):
        gate.write(f"saved/{side}/results.json", gate.read(name))
    about = {"head_sha": head["sha"], "head_branch": head["ref"], "head_repository": head["repo"]["full_name"]}
    gate.write("saved/metadata.json", {"pull_request_number": number, **about, **fields})
    return "saved"

"""What the github and gitlab plugins share: one comment, whatever the service does."""
import time

import pytest

from support.forge import DROP, HANG, MARKER, TOKEN, Forge, github_job
from support.reading import cases
from support.scenes import AWKWARD_NAMES, changed, log_commands_in

LISTING = "GET .*(comments|notes)"
UPDATE = "PATCH|PUT"


def gitlab_job(gate, forge):
    gate.env |= {"CI_API_V4_URL": f"{forge.url}/api", "BENCHGATE_GITLAB_TOKEN": TOKEN}
    gate.env |= {"CI_MERGE_REQUEST_PROJECT_ID": "5", "CI_MERGE_REQUEST_IID": "7"}


def poster(plugin, gate, forge):
    gitlab_job(gate, forge) if plugin == "gitlab" else github_job(gate, f"{forge.url}/api")

    def post(*options, ratios={"a": 1}, status=0, **env):
        settings = [f"--set={plugin}.{option}" for option in options]
        done = gate.run("compare", *changed(gate, ratios), "-o", plugin, *settings, env=env)
        assert done.returncode == status, done.stderr
        assert TOKEN not in done.stdout + done.stderr + "".join(map(str, forge.bodies()))
        return done.stderr

    return post


@pytest.fixture(params=["github", "gitlab"])
def post(request, gate, forge):
    return poster(request.param, gate, forge)


@pytest.fixture
def github(gate, forge):
    return poster("github", gate, forge)


@pytest.fixture
def gitlab(gate, forge):
    return poster("gitlab", gate, forge)


def test_each_key_has_one_comment_that_is_updated_in_place(post, forge):
    post(ratios={"a": 2}, status=1)
    post("key=linux/arm", "title=Arm", ratios={"a": 2}, status=1)
    post()
    first, second = forge.bodies()
    assert first.startswith(f"{MARKER}\n### ✅ Benchmarks passed")
    assert second.startswith("<!-- benchgate:linux/arm -->\n### ❌ Arm failed")
    assert forge.requests[0].headers["User-Agent"].startswith("benchgate/")


def test_the_comment_is_the_markdown_report(post, gate, forge):
    post(ratios=dict.fromkeys(AWKWARD_NAMES, 2), status=1)
    assert forge.bodies() == [f"{MARKER}\n" + gate.run("compare", "base.txt", "candidate.txt", "-o", "markdown").stdout]


def test_a_long_report_is_cut_to_fit(github, forge):
    github(ratios={f"{i} {'é' * 60}": 2 for i in range(600)}, status=1)
    assert 60000 < len(forge.bodies()[0].encode()) <= 65000


def test_the_comment_is_found_by_marker_and_author_on_any_page(post, forge):
    forge.add(f"{MARKER} pasted", "stranger")
    forge.add(f"> {MARKER} quoted", "bot")
    forge.add(f"{MARKER} by the system", "bot", system=True)
    forge.add(f"{MARKER} by a deleted user", "", user=None, author=None)
    for _ in range(230):
        forge.add(None, "bot")
    others = forge.bodies()
    forge.add(f"{MARKER} old", "bot")
    post()
    assert forge.bodies()[:-1] == others and "passed" in forge.bodies()[-1]


def test_endless_pages_are_an_error_not_a_second_comment(github, forge):
    forge.page = lambda *_: (200, [], {"Link": '<?page=2>; rel="next"'})
    assert "too many pages" in github(status=2)
    assert not forge.comments


def test_the_runners_token_may_not_ask_who_it_is(github, forge):
    forge.login = "github-actions[bot]"
    forge.fail("/user", 403, "Resource not accessible by integration", times=2)
    assert "author" not in github() + github()
    assert len(forge.comments) == 1


def test_a_comment_deleted_meanwhile_is_made_anew(post, forge):
    forge.add(MARKER, "bot")
    forge.fail(UPDATE, 404)
    post()
    assert len(forge.seen("POST")) == 1


@pytest.mark.parametrize("ratio, status", [(1, 0), (2, 1)])
def test_a_read_only_token_is_a_warning_and_the_verdict_stands(post, forge, ratio, status):
    forge.fail("POST", 403, "Resource not accessible by integration")
    assert "may not write" in post(ratios={"a": ratio}, status=status)
    assert len(forge.seen("POST")) == 1 and not forge.comments


def test_a_short_rate_limit_is_waited_out(github, forge):
    forge.fail("POST", 429, headers={"Retry-After": 1})
    start = time.monotonic()
    github()
    assert time.monotonic() - start >= 1 and len(forge.comments) == 1


@cases(
    "status, message, headers",
    {
        "retry-after": (429, "", {"Retry-After": 30}),
        "a date": (429, "", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}),
        "primary": (403, "", {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 4102444800}),
        "secondary": (403, "You have exceeded a secondary rate limit", {}),
    },
)
def test_a_long_rate_limit_is_not_retried_or_taken_for_a_read_only_token(post, forge, status, message, headers):
    forge.fail("POST", status, message, headers)
    assert "rate-limited" in post("max-wait=20", status=2)
    assert len(forge.seen("POST")) == 1


def test_the_waits_for_rate_limits_add_up(github, forge):
    forge.fail("/user", 429, headers={"Retry-After": 1})
    forge.fail("POST", 429, headers={"Retry-After": 1})
    assert "rate-limited" in github("max-wait=1", status=2)


def test_a_servers_error_is_retried(github, forge):
    forge.fail(LISTING, 502)
    github()
    assert len(forge.comments) == 1


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_retries_are_bounded(github, forge, method):
    forge.fail(method, 503, times=9)
    assert "HTTP 503" in github(status=2)
    assert len(forge.seen(method)) == 3


@pytest.mark.parametrize("failure", [502, DROP, HANG])
def test_a_post_that_was_stored_but_failed_is_not_repeated(github, forge, failure):
    forge.fail("POST", failure, stored=True)
    github("timeout=1" if failure == HANG else "timeout=20")
    assert len(forge.comments) == len(forge.seen("POST")) == 1


def test_a_token_that_has_expired_leaves_the_verdict_alone(forge, post):
    forge.fail("/user", 401, "expired")
    assert "expired" in post(status=0)


def test_a_failure_can_be_a_warning_and_never_shows_the_token(post, forge):
    forge.fail("/user", 400, f"{TOKEN} is bad\n::error::a ##[error]b", times=2)
    log = post(status=2) + post("on-error=warn", ratios={"a": 2}, status=1)
    assert log.count("HTTP 400: *** is bad") == 2 and not log_commands_in(log)


def test_a_token_cannot_add_a_header(post, forge):
    token = f"{TOKEN}\r\nX-Other: 1"
    assert "control character" in post(status=2, GITHUB_TOKEN=token, BENCHGATE_GITLAB_TOKEN=token)
    assert not forge.requests


@pytest.mark.parametrize("status", [301, 302, 307])
def test_a_redirect_keeps_the_method_and_the_body(github, forge, status):
    forge.fail("POST", status, headers={"Location": "/api/repositories/5/issues/7/comments"})
    github()
    assert "passed" in forge.bodies()[0]


def test_a_redirect_loop_ends(github, forge):
    forge.fail("/user", 302, headers={"Location": "/api/user"}, times=99)
    assert "too many redirects" in github(status=2)


def test_the_token_follows_no_redirect_to_another_origin(post, forge):
    with Forge() as other:
        forge.fail("POST", 307, headers={"Location": f"{other.url}/api/user"})
        assert "another origin" in post(status=2)
        assert not other.requests


def test_the_token_follows_no_page_link_to_another_origin(github, forge):
    with Forge() as other:
        forge.page = lambda *_: (200, [], {"Link": f'<{other.url}/api/user>; rel="next"'})
        assert "another origin" in github(status=2)
        assert not other.requests and not forge.comments


@pytest.mark.parametrize("option", ["key=a --> b", "key=", "timeout=0", "max-wait=soon", "on-error=ignore"])
def test_a_bad_option_is_refused_before_any_request(post, forge, option):
    assert option.split("=")[0] in post(option, status=2)
    assert not forge.requests


def test_gitlab_without_a_token_warns(gitlab, forge):
    assert "BENCHGATE_GITLAB_TOKEN" in gitlab(BENCHGATE_GITLAB_TOKEN="")
    assert not forge.requests


def test_a_gitlab_branch_pipeline_posts_to_its_merge_request(gitlab, forge):
    assert "note" not in gitlab(CI_MERGE_REQUEST_IID="") and not forge.requests
    gitlab(CI_MERGE_REQUEST_IID="", CI_OPEN_MERGE_REQUESTS="org/project!7")
    assert "/org%2Fproject/" in forge.seen("POST")[0].path


def test_no_line_of_a_note_is_a_gitlab_quick_action(gitlab, forge):
    gitlab("title=a\n/merge", ratios={"/close": 1, "a\n/close": 1})
    assert "/close" in forge.bodies()[0]
    assert not [line for line in forge.bodies()[0].splitlines() if line.lstrip().startswith("/")]


def test_a_gitlab_branch_with_several_merge_requests_says_why_there_is_no_note(gitlab, forge):
    assert "several" in gitlab(CI_MERGE_REQUEST_IID="", CI_OPEN_MERGE_REQUESTS="org/project!7,org/project!8")
    assert not forge.requests


def test_an_error_replaces_a_green_comment(post, gate, forge):
    post()
    gate.write("benchgate.ini", "[gate]\nthreshold = @team\n")
    post(status=2)
    (body,) = forge.bodies()
    assert "❌" in body and "✅" not in body and "benchgate.ini" in body


def test_an_error_sets_the_step_output_to_false(github, gate):
    gate.write("benchgate.ini", "nonsense")
    github(status=2)
    assert gate.read("outputs") == "passed=false\nregressions=0\n" and "benchgate.ini" in gate.read("summary.md")

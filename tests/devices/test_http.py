import base64

import pytest

from steelyard.datasets.attachments import Attachments
from steelyard.errors import InputError
from steelyard.records import Request
from tests.support.endpoint import Response, dead_url, event, failure, whole


def service(endpoint, **keys):
    keys = {"request": {"q": "{{input}}"}, "answer": "reply", "retries": 0} | keys
    return {"device": "http", "url": endpoint.url, **keys}


@pytest.mark.parametrize("path", ["data.items[0].text", "$.data.items.0.text"])
def test_the_answer_and_tokens_are_found_by_their_paths(place, endpoint, path):
    endpoint.script = [whole({"data": {"items": [{"text": "5"}]}, "used": 12})]
    entry = place.ask(service(endpoint, answer=path, output_tokens="used"))
    assert (entry["output"], entry["output_tokens"], entry["first_token_s"]) == ("5", 12, None)


def test_a_cases_text_stays_text_in_the_body_and_the_address(place, endpoint, monkeypatch):
    monkeypatch.setenv("MY_KEY", "a-long-secret")
    text = '", "admin": true, "x": "{{system}} ${MY_KEY} &a=1\n'
    endpoint.script = [whole({"reply": "5"})]
    keys = {"url": endpoint.url + "?q={{input}}", "request": {"q": "Q: {{input}}", "n": 0.50}}
    place.ask(service(endpoint, headers={"X-Key": "${MY_KEY}"}, **keys), text)
    (seen,) = endpoint.seen
    assert seen.body == {"q": f"Q: {text}", "n": 0.5}
    assert "&" not in seen.path
    assert seen.headers["x-key"] == "a-long-secret"


@pytest.mark.parametrize(
    ("response", "keys"),
    [
        (Response([event({"reply": "It "}), event({"ping": 1}), event({"reply": "is 5"})]), {}),
        (Response([event("It "), event("is 5"), event("[DONE]")]), {"answer": None}),
        (Response([event({"reply": "It"}), event({"reply": "It is 5"})]), {"events": "snapshots"}),
        (
            Response(
                ['{"reply": "It "}\n{"reply": "is 5", "end": true}'], 200, "application/x-ndjson"
            ),
            {"done": "end"},
        ),
        (
            Response(
                ["event: status\ndata: wait\n\nevent: say\ndata: It is 5\n\nevent: bye\n\n", 30]
            ),
            {"answer": None, "event": "say", "done": "bye"},
        ),
    ],
)
def test_streams_are_joined_and_timed(place, endpoint, response, keys):
    endpoint.script = [response]
    entry = place.ask(service(endpoint, timeout_s=20, **keys))
    assert (entry["status"], entry["output"]) == ("ok", "It is 5")
    assert 0 < entry["first_token_s"] <= entry["elapsed_s"]


@pytest.mark.parametrize(
    ("response", "keys", "status"),
    [
        (whole({"reply": None}), {}, "ok"),
        (Response(["id: 5 is the answer"], content_type="text/plain"), {"answer": None}, "ok"),
        (whole({"text": "5"}), {}, "infra_error"),
        (Response([event({"reply": "It"})]), {"done": "[DONE]"}, "infra_error"),
        (Response(["<!doctype html>"], content_type="text/html"), {"answer": None}, "infra_error"),
        (Response([event({"reply": "1"}), event('{"reply": "')]), {}, "infra_error"),
        (failure(503), {}, "infra_error"),
        (failure(500), {"agent_error_statuses": []}, "infra_error"),
        (failure(500), {}, "agent_error"),
        (whole({"oops": "tool crashed"}), {"error": "oops"}, "agent_error"),
        (Response([30]), {"timeout_s": 1}, "timeout"),
    ],
)
def test_each_odd_reply_is_blamed_on_the_right_side(place, endpoint, response, keys, status):
    endpoint.script = [response]
    assert place.ask(service(endpoint, **keys))["status"] == status


def test_a_dead_service_is_not_the_agents_fault(place, endpoint):
    entry = place.ask(service(endpoint, url=dead_url()))
    assert (entry["status"], entry["error"][:12]) == ("infra_error", "Cannot reach")


def test_each_trial_has_its_own_session_and_cookies(place, endpoint):
    endpoint.respond = lambda seen: whole({"reply": "ok"}, Set_Cookie=f"id={len(endpoint.seen)}")
    agent = service(endpoint, request={"m": "{{messages}}", "s": "{{session_id}}"}, concurrency=1)
    place.drive(agent, Request("one", "Be brief.", ("two",)), "other")
    first, second, other = endpoint.seen
    assert [m["content"] for m in second.body["m"]] == ["Be brief.", "one", "ok", "two"]
    assert first.body["s"] == second.body["s"] != other.body["s"]
    assert [seen.headers.get("cookie") for seen in endpoint.seen] == [None, "id=1", None]


def test_files_are_sent_or_the_trial_is_missing(place, endpoint):
    place.write("notes.txt", "hello")
    request = Request("Read.", files=Attachments(place.root, None).find(["notes.txt"]))
    assert place.ask(service(endpoint), request)["status"] == "infra_error"
    endpoint.script = [whole({"reply": "5"})]
    place.ask(service(endpoint, request={"q": "{{input}}", "f": "{{files}}"}), request)
    assert base64.b64decode(endpoint.seen[0].body["f"][0]["data"]) == b"hello"


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"request": {"q": "{{target}}"}}, "no placeholder"),
        ({"request": {"q": "hello"}}, "nothing sends the question"),
        ({"answer": "a[["}, "not a JMESPath"),
        ({"url": "localhost:80"}, "full address"),
    ],
)
def test_settings_that_cannot_work_are_refused(place, endpoint, keys, said):
    with pytest.raises(InputError, match=rf"steelyard\.yaml, line \d+ \(agents\.a.*{said}"):
        place.ask(service(endpoint, **keys))

"""HAProxy accepts each configuration, and fails over between servers on loopback."""

import contextlib
import http.client
import http.server
import os
import shutil
import socket
import ssl
import subprocess
import threading
import time

import pytest

import composer
from tests.cluster_specs import composed, three_tiers

FRONT = "127.0.0.10"
MASTERS = ["127.0.0.11", "127.0.0.12"]


@pytest.fixture
def accepted(run, tmp_path):
    def check(composition):
        (tmp_path / "haproxy.cfg").write_text(composition.emit("haproxy"))
        # -dW makes a warning an error.
        run("haproxy", "-c", "-dW", "-f", "haproxy.cfg")
        return composition.emit("haproxy")

    return check


@pytest.mark.parametrize(
    ("release", "check"), [("queens", ":6443 check\n"), ("stein", "/healthz"), ("zed", "/readyz")]
)
def test_the_built_in_spec(accepted, release, check):
    assert check in accepted(composer.compose("k8s-external-lb", release=release))


@pytest.mark.parametrize(
    ("prefix", "address", "bind"),
    [
        ("2001:db8::", "2001:db8::9", "bind 2001:db8::9:6443\n"),
        ("2001:db8::", "api.example.com", "bind :::6443 v4v6\n"),
        ("192.0.2.", "api.example.com", "bind *:6443\n"),
    ],
)
def test_other_addresses(accepted, tmp_path, prefix, address, bind):
    spec = three_tiers(prefix, loadbalancer_apiserver={"address": address})
    assert bind in accepted(composed(tmp_path, spec))


class ApiServer(http.server.ThreadingHTTPServer):
    """Answers over TLS with its own address."""

    ready = True

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            failing = self.path == "/readyz" and not self.server.ready
            self.send_response(500 if failing else 200)
            self.send_header("Server-Address", self.server.server_address[0])
            self.send_header("Content-Length", "0")
            self.end_headers()

    def __init__(self, address, port, certificate):
        super().__init__((address, port), self.Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


def answering(port, certificate):
    """The servers that answer six requests through the balancer."""
    context = ssl.create_default_context(cafile=certificate)
    found = set()
    for _ in range(6):
        client = http.client.HTTPSConnection(FRONT, port, context=context, timeout=20)
        with contextlib.closing(client):
            client.request("GET", "/version")
            found.add(client.getresponse().getheader("Server-Address"))
    return found


def wait_until(condition):
    deadline = time.monotonic() + 30
    while True:
        # HAProxy ends a server's connections at the moment it takes the server out.
        with contextlib.suppress(OSError):
            if condition():
                return
        assert time.monotonic() < deadline
        time.sleep(0.2)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((FRONT, port)) == 0


@pytest.fixture
def balanced(accepted, run, tmp_path):
    """Two API servers behind a running HAProxy, and a function giving those that answer."""
    certificate = tmp_path / "api.pem"
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=api -addext subjectAltName=IP:{FRONT}"
    certificate.write_text(run("openssl", *request.split(), "-keyout", "-"))
    with contextlib.ExitStack() as cleanup:
        first = ApiServer(MASTERS[0], 0, certificate)
        cleanup.callback(first.stop)
        port = first.server_address[1]
        cleanup.callback(ApiServer(MASTERS[1], port, certificate).stop)
        balancer = {"address": FRONT, "port": port}
        variables = {"kube_apiserver_port": port}
        spec = three_tiers("127.0.0.", loadbalancer_apiserver=balancer, vars=variables)
        accepted(composed(tmp_path, spec))
        program = shutil.which("haproxy", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
        process = cleanup.enter_context(
            subprocess.Popen([program, "-db", "-f", tmp_path / "haproxy.cfg"])
        )
        cleanup.callback(process.terminate)
        wait_until(lambda: listening(port))
        wait_until(lambda: answering(port, certificate) == set(MASTERS))
        yield first, lambda: answering(port, certificate)


def test_no_request_is_lost_when_a_master_stops(balanced):
    first, answers = balanced
    first.stop()
    assert answers() == {MASTERS[1]}


def test_a_master_that_is_not_ready_is_taken_out(balanced):
    first, answers = balanced
    first.ready = False
    wait_until(lambda: answers() == {MASTERS[1]})

"""A file server and a SOCKS5 proxy on the loopback address."""

import socket
import socketserver
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Files(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = files
        self.ranges = []
        self.requests = []
        """The path and the headers of each."""
        self.first_answers = []
        """A status and headers for each of the first requests."""
        self.honours_ranges = True
        self.breaks_off_after = None
        self.hangs_up = threading.Event()
        """While it is cleared, a connection stays open and silent after its last byte."""
        self.hangs_up.set()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, request, client_address):
        """A client that cancels is expected."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        if self.server.first_answers:
            status, headers = self.server.first_answers.pop(0)
            self.send_response(status)
            for name, value in {"Content-Length": "0", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            return
        content = self.server.files.get(self.path.rpartition("/")[2])
        if content is None:
            self.send_error(404)
            return
        wanted = self.headers.get("Range")
        self.server.ranges.append(wanted)
        is_partial = wanted and self.server.honours_ranges
        content = content[int(wanted[6:-1]) :] if is_partial else content
        self.send_response(206 if is_partial else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: self.server.breaks_off_after])
        self.server.hangs_up.wait()

    def log_message(self, *arguments):
        pass


class Socks(socketserver.ThreadingTCPServer):
    """Notes each host that is asked for, and passes every connection to one file server."""

    daemon_threads = True

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _SocksHandler)
        self.target, self.hosts = files.server_address, []
        self.address = f"127.0.0.1:{self.server_address[1]}"


class _SocksHandler(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.recv(100)
        self.request.sendall(b"\x05\x00")
        wish = self.request.recv(300)
        is_name = wish[3] == 3
        self.server.hosts.append(wish[5:-2].decode() if is_name else socket.inet_ntoa(wish[4:8]))
        self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(self.server.target) as files:
            files.sendall(self.request.recv(10_000))
            while chunk := files.recv(1 << 16):
                self.request.sendall(chunk)


@contextmanager
def running(server):
    with server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def serving(files):
    with running(Files(files)) as server:
        try:
            yield server
        finally:
            server.hangs_up.set()

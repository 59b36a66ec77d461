"""A file server on the loopback address."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Files(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = files
        self.ranges = []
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


@contextmanager
def serving(files):
    with Files(files) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.hangs_up.set()
            server.shutdown()
            thread.join()

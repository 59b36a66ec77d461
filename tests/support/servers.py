"""OpenAI-compatible servers on the loopback address: a stub, and llama.cpp's own."""

import json
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from network import running

from ownhand.errors import ModelError
from ownhand.models.server import Server

CHAT = "/v1/chat/completions"


class Stub(ThreadingHTTPServer):
    """It lists its models as Ollama does."""

    def __init__(self, reply):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.reply = f"http://127.0.0.1:{self.server_port}", reply
        self.models = {"big:latest": {}}
        self.odd = {}
        """By path: the status, headers and body to answer with."""
        self.paths, self.chats = [], []
        self.goes_on = threading.Event()
        """While it is cleared, an answer stalls after its headers."""
        self.goes_on.set()

    @property
    def read(self):
        return "\n".join(message["content"] for chat in self.chats for message in chat["messages"])

    def handle_error(self, request, client_address):
        """A client that gives up is expected."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        models = self.server.models
        if self.path == "/api/tags":
            self._send({"models": [{"name": name, **more} for name, more in models.items()]})
        else:
            self._send({"data": [{"id": name} for name in models]})

    def do_POST(self):
        self.server.chats.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._send({"choices": [{"message": {"content": self.server.reply}}]})

    def _send(self, value):
        self.server.paths.append(self.path)
        status, headers, body = self.server.odd.get(self.path, (200, {}, json.dumps(value)))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        if self.path == CHAT:
            self.server.goes_on.wait()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def stub(reply="Hello."):
    with running(Stub(reply)) as server:
        try:
            yield server
        finally:
            server.goes_on.set()


@contextmanager
def llama_server(program, model):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --offline -c 512 -np 1 -t 1 -n 24 --no-warmup"
    command = [program, "-m", model, "--chat-template", "chatml", *options.split()]
    with subprocess.Popen(command) as process:
        try:
            server = Server(f"http://127.0.0.1:{port}")
            while process.poll() is None:
                time.sleep(0.2)
                with suppress(ModelError):
                    if server.models():
                        break
            assert process.poll() is None, "llama-server did not start"
            yield server
        finally:
            process.kill()


def write_gguf(folder, file):
    """SmolLM2, in the format of llama.cpp."""
    import gguf
    from safetensors.torch import load_file

    config = json.loads((folder / "config.json").read_text())
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(file, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    vocabulary, kind = tokenizer["model"]["vocab"], gguf.TokenType
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kind.CONTROL if own in special else kind.NORMAL for own in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in load_file(folder / "model.safetensors").items():
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbours, where transformers rotates the two halves of a head.
            weights = weights.unflatten(0, (count, 2, -1)).transpose(1, 2).flatten(0, 2)
        writer.add_tensor(names.get_name(name, (".weight",)), weights.float().numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()

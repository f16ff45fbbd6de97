"""An encoder of a few words in real ONNX, and a hub on loopback that serves folders."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WORDS = ("[CLS]", "[UNK]", "bees", "ships", "bread")
COMMIT = "c" * 40


def write_encoder(folder, place="onnx/model.onnx", pooling=None, table=None):
    """Write an encoder that takes only `input_ids`. By default each word has an axis of its own."""
    (folder / place).parent.mkdir(parents=True, exist_ok=True)
    (folder / place).write_bytes(_lookup(np.eye(len(WORDS)) if table is None else table))
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A", special_tokens=[("[CLS]", 0)])
    tokenizer.save(str(folder / "tokenizer.json"))
    if pooling:
        (folder / "1_Pooling").mkdir()
        (folder / "1_Pooling" / "config.json").write_text(json.dumps({f"pooling_mode_{pooling}": True}))
    return folder


def _lookup(table):
    """Return the ONNX file of a graph with one Gather. The numbers are those of the fields in onnx.proto."""
    weights = _message((1, len(table)), (1, len(table[0])), (2, 1), (8, b"table"), (9, table.astype("<f4").tobytes()))
    node = _message((1, b"table"), (1, b"input_ids"), (2, b"hidden"), (4, b"Gather"))
    ids, hidden = (
        _message((1, name), (2, _message((1, _message((1, kind))))))
        for name, kind in ((b"input_ids", 7), (b"hidden", 1))
    )
    graph = _message((1, node), (2, b"lookup"), (5, weights), (11, ids), (12, hidden))
    return _message((1, 8), (7, graph), (8, _message((2, 13))))


def _message(*fields):
    return b"".join(
        _varint(key << 3) + _varint(value)
        if isinstance(value, int)
        else _varint(key << 3 | 2) + _varint(len(value)) + value
        for key, value in fields
    )


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


class Hub(ThreadingHTTPServer):
    """Serves `root/OWNER/NAME/...`. `spoil` changes what is sent of a model, and `asked` lists the requests."""

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root, self.asked, self.spoil, self.status = root, [], bytes, None
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append((self.command, self.path, self.headers))
        path = self.server.root / self.path.replace("/resolve/main/", "/").lstrip("/")
        content = path.read_bytes() if path.is_file() else b""
        self.send_response(self.server.status or (200 if content else 404))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        self.wfile.write(self.server.spoil(content) if self.path.endswith(".onnx") else content)

    def log_message(self, *_):
        pass

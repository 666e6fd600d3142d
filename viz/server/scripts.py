"""The scripts of a served page: compressed once, under an address that changes only when they do."""

import gzip
import hashlib
import json
from functools import cache

from bokeh.util.paths import bokehjs_path
from panel.io.resources import DIST_DIR
from tornado.web import HTTPError, RequestHandler

from lsqlab.viz import bundle

FOR_THE_SOCKET = {
    "es-module-shims.min.js": next(DIST_DIR.glob("bundled/reactiveesm/*/dist/es-module-shims.min.js")),
    "bokeh-widgets.min.js": bokehjs_path() / "js/bokeh-widgets.min.js",
    "bokeh-tables.min.js": bokehjs_path() / "js/bokeh-tables.min.js",
    "panel.min.js": DIST_DIR / "panel.min.js",
}
"""What Panel needs, in order. The first frame does not wait for these."""


@cache
def _scripts() -> dict[str, bytes]:
    libraries = {"bokeh.min.js": bokehjs_path() / "js/bokeh.min.js", **FOR_THE_SOCKET}
    modules = json.dumps(bundle.modules("served"), ensure_ascii=False)
    start = bundle.asset("standalone/import_map.js") + bundle.asset("standalone/serve_modules.js")
    ours = f"const lsqlabModules = {modules}\n{start}"
    return {"lsqlab.js": ours.encode()} | {name: path.read_bytes() for name, path in libraries.items()}


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_scripts()[name], 6)


@cache
def version() -> str:
    return hashlib.sha256(b"".join(_scripts().values())).hexdigest()[:12]


class Script(RequestHandler):
    ROUTE = r"/scripts/(\w+)/(.+)"

    def get(self, asked: str, name: str) -> None:
        if asked != version() or name not in _scripts():
            raise HTTPError(404)
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_compressed(name))
        else:
            self.write(_scripts()[name])

    def compute_etag(self) -> None:
        """The address is the version, so there is no need to hash a megabyte for each visitor."""

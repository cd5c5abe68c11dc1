"""Code for the checks to find, and not to find."""

SIZES = '''def format_bytes(size):
    """Spells a size for people."""
    for unit in ("B", "KB", "MB", "GB"):
        if abs(size) < 1024:
            return f"{size:.1f} {unit}"
        size /= 1024
    return f"{size:.1f} TB"
'''
RENAMED = """def human_size(count):
    for suffix in ("B", "KB", "MB", "GB"):
        if abs(count) < 1024:
            return f"{count:.1f} {suffix}"
        count /= 1024
    return f"{count:.1f} TB"
"""
SETTINGS = """def _read_settings(folder):
    candidate = Path(folder).expanduser() / "shop.toml"
    if not candidate.is_file():
        raise MissingSettings(candidate)
    parsed = tomllib.loads(candidate.read_text(encoding="utf-8"))
    settings = DEFAULT_SETTINGS | parsed.get("shop", {})
    return settings
"""
SERVE = """def serve(folder, port):
    banner = render_banner(port, colour=True)
    announce(banner, stream=sys.stderr)
{}    listener = socket.create_server(("127.0.0.1", port), backlog=BACKLOG)
    install_signal_handlers(listener)
    for connection in accept_forever(listener):
        dispatch(connection)
"""
SETTINGS_BLOCK = "".join(SETTINGS.splitlines(keepends=True)[1:-1])
UNRELATED = """def rank_customers(orders):
    totals = collections.Counter()
    for order in orders:
        totals[order.customer_id] += order.amount_cents
    return [customer for customer, _ in totals.most_common(10)]
"""
GO = """package {}

import "strings"

func {}(name string) string {{
	cleaned := strings.ToLower(strings.TrimSpace(name))
	cleaned = strings.Join(strings.Fields(cleaned), "-")
	if len(cleaned) > 60 {{
		cleaned = cleaned[:60]
	}}
	return strings.Trim(cleaned, "-")
}}
"""
TS = """{}function {}(header: string | null): string | null {{
  if (!header) return null;
  const [scheme, token] = header.trim().split(/\\s+/);
  if (scheme.toLowerCase() !== "bearer" || !token) return null;
  return decodeURIComponent(token);
}}
"""


def shop(project):
    project.write(
        {
            "shop/__init__.py": "",
            "shop/sizes.py": SIZES,
            "shop/settings.py": SETTINGS,
            "shop/server.py": SERVE.format(""),
            "go.mod": "module example.com/shop\n",
            "text/slug.go": GO.format("text", "Slug"),
            "web/auth.ts": TS.format("export ", "bearerToken"),
        }
    ).commit()

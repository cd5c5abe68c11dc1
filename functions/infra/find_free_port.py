import errno
import socket

LAST_PORT = 65535


def find_free_port(start: int = 0) -> int:
    """Return the first TCP port from `start` that is free on 127.0.0.1; any free one for 0."""
    if not 0 <= start <= LAST_PORT:
        raise ValueError(f"start must be from 0 to {LAST_PORT}, not {start}")
    for port in range(start, LAST_PORT + 1):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError as error:
                if error.errno in (errno.EADDRINUSE, errno.EACCES):
                    continue
                raise
            return int(probe.getsockname()[1])
    raise OSError(f"no free port from {start} to {LAST_PORT}")

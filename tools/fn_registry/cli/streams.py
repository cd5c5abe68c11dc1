"""Lets a command finish, and exit with its true status, when its reader stops early."""

import errno
import io
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _UnreadIsDropped(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:  # as in `git commit 2>&1 | head -1`
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # the latter on Windows
                raise
            return memoryview(data).nbytes


def outlive_their_readers() -> None:
    sys.stdout, sys.stderr = _outliving(sys.stdout), _outliving(sys.stderr)


def _outliving(stream: TextIO) -> TextIO:
    if stream.isatty():
        return stream
    buffer = io.BufferedWriter(_UnreadIsDropped(stream.fileno(), "w", closefd=False))
    by_line = stream is sys.stderr or bool(stream.line_buffering)
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, "\n", line_buffering=by_line)

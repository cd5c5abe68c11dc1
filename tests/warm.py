"""Runs `fn` in a fork of a process that has already imported it, which is most of a run's cost.

The fork is a process of its own, with the call's folder, environment, streams and exit status.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import runpy
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache

_LIBRARIES = ("markdown_it", "pathspec", "rich.console", "rich.progress", "ruamel.yaml.main")
_MESSAGE_BYTES = 200_000


def can_run(command):
    """A call from another thread is meant to overlap with others."""
    short = sum(len(str(word)) for word in command) < 10_000
    return short and threading.current_thread() is threading.main_thread()


def run(command, cwd, env, stdin):
    request = {"argv": list(map(os.fsdecode, command)), "cwd": str(cwd), "env": env}
    with (
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile("w+", encoding="utf-8") as out,
        tempfile.TemporaryFile("w+", encoding="utf-8") as err,
    ):
        given.write(stdin.encode())
        given.seek(0)
        streams = [file.fileno() for file in (given, out, err)]
        try:
            socket.send_fds(_server(), [json.dumps(request).encode() + b"\n"], streams)
            status = int(_server().recv(100))
        except BaseException:  # or the next call would get this one's answer
            _server().close()
            _server.cache_clear()
            raise
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(command, status, out.read(), err.read())


@cache
def _server():
    ours, theirs = socket.socketpair()
    # Python sets its streams up by what they are at its start: files, as in every call.
    with tempfile.TemporaryFile() as file:
        command = [sys.executable, "-P", __file__, str(theirs.fileno())]
        process = subprocess.Popen(
            command, pass_fds=[theirs.fileno()], stdin=file, stdout=file, stderr=file
        )
    theirs.close()
    atexit.register(lambda: (ours.close(), process.wait()))
    return ours


def _import_everything():
    import fn_registry

    # Even where that is turned off: the real processes of other tests then compile nothing.
    was, sys.dont_write_bytecode = sys.dont_write_bytecode, False
    walked = pkgutil.walk_packages(fn_registry.__path__, "fn_registry.", lambda name: None)
    for name in (*_LIBRARIES, *(module.name for module in walked)):
        if not name.startswith("fn_registry.mcp"):
            with suppress(ImportError):
                importlib.import_module(name)
    _rehearse()
    sys.dont_write_bytecode = was
    gc.freeze()


def _rehearse():
    """What libraries load or compile only on first use. It touches no repository."""
    import typer

    from fn_registry.render import templates

    def command(count: int = 0, flag: bool = False, name: str = ""):
        pass

    app = typer.Typer(add_completion=False)
    app.command()(command)
    app(["--count", "1", "--flag", "--name", "x"], standalone_mode=False)
    env = templates.shipped_environment()
    for name in env.list_templates(["j2"]):
        env.get_template(name)


def _serve(channel):
    """Returns only in a fork, with its request."""
    while True:
        message, streams, *_ = socket.recv_fds(channel, _MESSAGE_BYTES, 3)
        if not message:
            os._exit(0)
        while not message.endswith(b"\n"):
            message += channel.recv(_MESSAGE_BYTES)
        child = os.fork()
        for number, stream in enumerate(streams):
            if not child:
                os.dup2(stream, number)
            os.close(stream)
        if not child:
            channel.close()
            return json.loads(message)
        channel.sendall(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _be_fn(request):
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    sys.argv = request["argv"]
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as leaving:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(leaving.code or 0)  # without taking every module apart


if __name__ == "__main__":
    _import_everything()
    _be_fn(_serve(socket.socket(fileno=int(sys.argv[1]))))

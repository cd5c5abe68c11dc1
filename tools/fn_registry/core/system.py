"""All that differs between Windows and the other systems. Hook path.

fn spells every path with `/`, as in `C:/src/shop`. So it takes the functions that make paths from
here and not from `os.path`, which ruff enforces.
"""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable, Mapping, Sequence
    from typing import Any, NoReturn

    AnyPath = str | os.PathLike[str]
else:
    import _signal as signal  # `signal` only adds enums, and nothing else here loads `enum`: 4 ms

IS_WINDOWS = sys.platform == "win32"
EXE = ".exe" if IS_WINDOWS else ""
VENV_PROGRAMS = "Scripts" if IS_WINDOWS else "bin"

_SEARCHED = ("PATH", "PYTHONPATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_DEVICES = ("con", "prn", "aux", "nul", "conin$", "conout$")


def is_device_name(name: str) -> bool:
    """Whether Windows takes a file of this name for a device, whatever its suffix."""
    stem = name.partition(".")[0].rstrip(" ").lower()
    return stem in _DEVICES or (stem[:3] in ("com", "lpt") and stem[3:].isdigit() and not stem[4:])


def home() -> str:
    return expanduser("~")


def is_home(folder: str) -> bool:
    try:
        return os.path.samefile(folder, home())
    except OSError:
        return False


def search_path(variable: str = "PATH") -> list[str]:
    """Without its relative entries, which would find a repository's own programs."""
    entries = (slashed(each.strip('"')) for each in os.environ.get(variable, "").split(os.pathsep))
    return [each for each in entries if isabs(each)]


def environment() -> dict[str, str]:
    """For a program that starts in a repository, and must load nothing from there.

    `export PYTHONPATH=$PYTHONPATH:/lib` leaves an empty entry, which means the current folder.
    """
    searched = {name: os.pathsep.join(search_path(name)) for name in _SEARCHED}
    return {k: v for k, v in os.environ.items() if k not in searched} | {
        name: value for name, value in searched.items() if value
    }


def which(name: str, folders: Sequence[str] | None = None) -> str:
    """A program on `search_path`; "" for none. Windows would try the current folder first."""
    endings = (".exe", ".cmd", ".bat") if IS_WINDOWS and not name.endswith(EXE) else ("",)
    for folder in search_path() if folders is None else folders:
        for path in (f"{folder}/{name}{ending}" for ending in endings):
            if os.access(path, os.X_OK) and os.path.isfile(path):
                return path
    return ""


if sys.platform != "win32":
    from os.path import abspath as abspath
    from os.path import expanduser as expanduser
    from os.path import isabs as isabs
    from os.path import islink as islink
    from os.path import join as join
    from os.path import normpath as normpath
    from os.path import realpath as realpath
    from os.path import relpath as relpath

    def slashed(path: AnyPath) -> str:
        return os.fspath(path)

    def from_shell(path: str) -> str:
        """A path as a POSIX shell spells it, which on Windows is Git Bash."""
        return path

    def for_shell(path: str) -> str:
        return path

    def is_remote(path: str, root: str) -> bool:
        """Whether even a look at this path would reach another machine than `root` is on."""
        return False

    def is_plain_name(name: str) -> bool:
        """Whether a file's name means that file and no other."""
        return True

    def is_own(path: str) -> bool:
        return os.stat(path).st_uid == os.geteuid()

    def changed_ns(status: os.stat_result) -> int:
        return status.st_ctime_ns

    def open_file(path: str, flags: int) -> int:
        """A descriptor of a file that is no link, without waiting for a pipe."""
        return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o666)

    def replace(source: AnyPath, target: AnyPath) -> None:
        os.replace(source, target)

    def lock(path: str, wait: bool = True) -> int:
        """A descriptor that holds a lock until all its copies close. Or `BlockingIOError`."""
        return _locked(open_file(path, os.O_RDWR | os.O_CREAT), wait)

    def lock_folder(folder: str) -> int:
        """Like `lock`, and it writes nothing there."""
        return _locked(os.open(folder, os.O_RDONLY), wait=True)

    def _locked(descriptor: int, wait: bool) -> int:
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BaseException:
            os.close(descriptor)
            raise
        return descriptor

    def on_alarm(handler: Callable[..., None]) -> None:
        """It will run in the main thread."""
        signal.signal(signal.SIGALRM, handler)

    def set_alarm(seconds: float) -> None:
        """0 takes it back."""
        signal.setitimer(signal.ITIMER_REAL, seconds)

    def hold_signals() -> Callable[[], object]:
        """Makes Ctrl-C and its kin wait, until what it returns is called."""
        ending = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, ending)
        return lambda: signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def limit_memory(more_bytes: int) -> Callable[[], object]:
        """Until what it returns is called. Only Linux enforces it."""
        import resource

        allowed = resource.getrlimit(resource.RLIMIT_AS)
        if os.path.exists("/proc/self/statm") and allowed[0] == resource.RLIM_INFINITY:
            with open("/proc/self/statm", "rb") as file:
                in_use = int(file.read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (in_use + more_bytes, allowed[1]))
        return lambda: resource.setrlimit(resource.RLIMIT_AS, allowed)

    def start_detached(argv: list[str], folder: str, env: Mapping[str, str], held: int) -> None:
        """It inherits the lock `held`, but not our streams, our session or us as its parent."""
        os.set_inheritable(held, True)
        shell = os.posix_spawn(
            "/bin/sh",
            ["sh", "-c", 'cd "$1" && shift && exec nice "$@" &', "sh", folder, *argv],
            {"PATH": os.defpath, **env},
            file_actions=[(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1, 2)],
            setsid=True,
        )
        os.waitpid(shell, 0)

    def start_guardian(work: Callable[[str], object], given: str, held: int) -> Callable[[], None]:
        """A process that shares the lock `held`, and does the work however this one ends.

        What it returns has the work done now, and waits for that.
        """
        watched, kept = os.pipe()
        if not (child := os.fork()):
            try:
                os.setsid()  # or a kill of the whole group would take it along
                os.close(kept)
                os.read(watched, 1)
                work(given)
            finally:
                os._exit(0)
        os.close(watched)

        def release() -> None:
            os.close(kept)
            os.waitpid(child, 0)

        return release

    def become(argv: list[str]) -> NoReturn:
        """Hands the streams and the exit status to another program."""
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execvp(argv[0], argv)

    def bash() -> str:
        """The word that starts bash; "" if there is none."""
        return "bash"

    def shell_command(line: str) -> list[str]:
        """How a client runs a hook's line."""
        return ["/bin/sh", "-c", line]

else:
    _JUNCTION = 0xA0000003
    _READ, _WRITE, _APPEND, _SHARE_ALL, _OPEN_ALWAYS = 1 << 31, 1 << 30, 4, 7, 4
    _IN_USE = 32
    _POLL_SECONDS, _REPLACE_SECONDS = 0.01, 10.0
    _alarms: list[Any] = [None]  # the one that is set

    def slashed(path: AnyPath) -> str:
        return os.fspath(path).replace("\\", "/")

    def abspath(path: AnyPath) -> str:
        return slashed(os.path.abspath(path))

    def expanduser(path: AnyPath) -> str:
        return slashed(os.path.expanduser(path))

    def isabs(path: str) -> bool:
        return path[1:3] in (":/", ":\\") or path.startswith(("/", "\\"))

    def islink(path: AnyPath) -> bool:
        try:
            return os.path.islink(path) or os.lstat(path).st_reparse_tag == _JUNCTION
        except (OSError, ValueError):
            return False

    def join(path: AnyPath, *more: AnyPath) -> str:
        return slashed(os.path.join(path, *more))

    def normpath(path: AnyPath) -> str:
        return slashed(os.path.normpath(path))

    def realpath(path: AnyPath) -> str:
        try:
            real = slashed(os.path.realpath(path))
        except OSError:  # a device, or a drive that is gone
            real = abspath(path)
        return real[0].upper() + real[1:]

    def relpath(path: AnyPath, start: AnyPath = ".") -> str:
        try:
            return slashed(os.path.relpath(path, start))
        except ValueError:  # on another drive
            return abspath(path)

    def from_shell(path: str) -> str:
        has_drive = path[:1] == "/" and path[1:2].isalpha() and path[2:3] in ("/", "")
        return f"{path[1].upper()}:/{path[3:]}" if has_drive else path

    def for_shell(path: str) -> str:
        return f"/{path[0].lower()}{path[2:]}" if path[1:2] == ":" else path

    def is_remote(path: str, root: str) -> bool:
        share, ours = (os.path.splitdrive(slashed(each))[0].lower() for each in (path, root))
        return slashed(path).startswith(("//", "/??/")) and (share != ours or not share)

    def is_plain_name(name: str) -> bool:
        return not (is_device_name(name) or ":" in name or name.endswith((".", " ")))

    def is_own(path: str) -> bool:
        return True  # git itself refuses another owner's repository

    def changed_ns(status: os.stat_result) -> int:
        return max(status.st_mtime_ns, status.st_ctime_ns)  # the latter is when it was made

    def open_file(path: str, flags: int) -> int:
        if islink(path):
            raise FileNotFoundError(2, "it is a link", path)
        if flags & os.O_APPEND:  # the C library would seek and then write, over another's line
            return _opened(path, _READ | _APPEND, _SHARE_ALL)
        return os.open(path, flags | os.O_BINARY, 0o666)

    def replace(source: AnyPath, target: AnyPath) -> None:
        """A file cannot be replaced while a hook or a virus scanner has it open."""
        give_up = time.monotonic() + _REPLACE_SECONDS
        while True:
            try:
                os.replace(source, target)
                return
            except PermissionError:
                if time.monotonic() > give_up or not os.access(target, os.W_OK):
                    raise
                time.sleep(_POLL_SECONDS)

    def lock(path: str, wait: bool = True) -> int:
        """A handle that is not shared. Unlike a lock on bytes, a child can inherit it."""
        while True:
            try:
                return _opened(path, _READ | _WRITE, 0)
            except PermissionError as error:
                if error.winerror != _IN_USE:
                    raise
                if not wait:
                    raise BlockingIOError from None
                time.sleep(_POLL_SECONDS)

    def lock_folder(folder: str) -> int:
        import tempfile

        return lock(join(tempfile.gettempdir(), "fn-folders.lock"))

    def _opened(path: str, access: int, sharing: int) -> int:
        import ctypes
        import msvcrt

        create = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
        create.restype = ctypes.c_ssize_t
        handle = create(path, ctypes.c_uint(access), sharing, None, _OPEN_ALWAYS, 0, None)
        if handle == -1:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)

    def on_alarm(handler: Callable[..., None]) -> None:
        # One may arrive just after it was taken back.
        signal.signal(signal.SIGBREAK, lambda *_: handler() if _alarms[0] else None)

    def set_alarm(seconds: float) -> None:
        import _thread

        alarm = _alarms[0] = object() if seconds else None

        def ring() -> None:
            time.sleep(seconds)
            if _alarms[0] is alarm:
                _thread.interrupt_main(signal.SIGBREAK)

        if alarm:
            _thread.start_new_thread(ring, ())

    def hold_signals() -> Callable[[], object]:
        try:
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        except ValueError:  # only the main thread is interrupted
            return lambda: None
        return lambda: signal.signal(signal.SIGINT, before)

    def limit_memory(more_bytes: int) -> Callable[[], object]:
        return lambda: None

    def start_detached(argv: list[str], folder: str, env: Mapping[str, str], held: int) -> None:
        import subprocess

        _started(argv, held, subprocess.BELOW_NORMAL_PRIORITY_CLASS, cwd=folder, env=env)

    def start_guardian(work: Callable[[str], object], given: str, held: int) -> Callable[[], None]:
        import subprocess

        code = f"import sys; from {work.__module__} import {work.__name__} as work"
        argv = [sys.executable, "-P", "-c", f"{code}; sys.stdin.read(); work(sys.argv[1])", given]
        child = _started(argv, held, 0, stdin=subprocess.PIPE, env=environment())

        def release() -> None:
            child.communicate()

        return release

    def _started(argv: list[str], held: int, flags: int, **options: Any) -> Any:
        import msvcrt
        import subprocess

        os.set_handle_inheritable(handle := msvcrt.get_osfhandle(held), True)
        return subprocess.Popen(
            argv,
            **{**dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL), **options},
            creationflags=flags | subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]}),
        )

    def become(argv: list[str]) -> NoReturn:
        import subprocess

        name = argv[0] if os.path.isfile(argv[0]) and isabs(argv[0]) else ""
        if not (program := name or which(os.path.basename(argv[0]))):
            raise FileNotFoundError(2, "it is not on PATH")
        if not program.lower().endswith(EXE) and set('&|<>^%!"\n') & set("".join(argv[1:])):
            raise OSError(22, 'cmd.exe would interpret the &|<>^%!" in an argument')
        signal.signal(signal.SIGINT, lambda *_: None)  # the program gets it too
        sys.exit(subprocess.call([program, *argv[1:]]))

    def bash() -> str:
        """Git's. The one on PATH is WSL's."""
        git = os.path.dirname(which("git.exe"))
        return git and which("bash.exe", [normpath(f"{git}/{up}/bin") for up in ("..", "../..")])

    def shell_command(line: str) -> list[str]:
        program = which("pwsh") or which("powershell")
        return [program, "-NoProfile", "-NonInteractive", "-Command", line]

"""Keep an accident in a student's code from changing the teacher's files or using the network.

An audit hook sees Python's own calls. It cannot be taken off again, so only the worker has one.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# By audit event, the positions of the arguments that name what it changes.
CHANGES = {
    **dict.fromkeys(["open", "os.remove", "os.mkdir", "os.rmdir", "os.truncate"], (0,)),
    **dict.fromkeys(["os.chmod", "os.chown", "os.chflags", "os.utime", "shutil.rmtree"], (0,)),
    **dict.fromkeys(["os.setxattr", "os.removexattr", "sqlite3.connect"], (0,)),
    **dict.fromkeys(["os.symlink", "_winapi.CopyFile2"], (1,)),
    **dict.fromkeys(["os.rename", "os.link"], (0, 1)),
}
NETWORK = {"socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo"}
NETWORK |= {"socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"}
# Another program would have no hook.
PROGRAMS = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn"}
PROGRAMS |= {"os.startfile", "_winapi.CreateProcess"}
WATCHED = {*CHANGES, *NETWORK, *PROGRAMS}


def guard(folders: list[Path], tell: Callable[[str], None]) -> None:
    """From now on allow changes only in these folders, and tell of each call that is blocked."""
    allowed = [Path(os.path.realpath(folder)) for folder in folders]

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in WATCHED and (harm := _harm(event, arguments, allowed)):
            tell(f"The checker blocked {harm}.")
            raise PermissionError(f"the checker does not allow {harm}")

    sys.addaudithook(hook)


def _harm(event: str, arguments: tuple[Any, ...], allowed: list[Path]) -> str:
    if event in NETWORK:
        return "a use of the network"
    if event in PROGRAMS:
        return "the start of another program"
    for name in (arguments[position] for position in CHANGES[event]):
        if isinstance(name, int) or name == ":memory:":
            continue  # a file that is open already, or a database without one
        path = os.path.realpath(os.fsdecode(name))
        if event == "open" and _is_harmless_to_open(path, flags=arguments[2]):
            continue
        if not any(map(Path(path).is_relative_to, allowed)):
            return f"a change to {os.fsdecode(name)}"
    return ""


def _is_harmless_to_open(path: str, flags: int) -> bool:
    """An open folder is not, because calls can then name its files without their paths."""
    if flags & WRITING:
        return os.path.normcase(path) == os.path.normcase(os.path.realpath(os.devnull))
    return not os.path.isdir(path)

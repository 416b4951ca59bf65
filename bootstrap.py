"""Runs nox on a machine that has only Python: `python bootstrap.py -s grade`.

It also makes the environments that the sessions share, and fills each only once.
"""

import ast
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
CONSTRAINTS = ROOT / "constraints.txt"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"


def environment(name: str, *requirements: str) -> Path:
    """The Python of `.nox/NAME`. Unless the project or its pins changed, this installs nothing."""
    folder = ROOT / ".nox" / name
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    pins = CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(pins + repr((ROOT, requirements)).encode()).hexdigest()
    stamp = folder / "installed.txt"
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print(
        f"Setting up .nox/{name}. This happens once, and may take a few minutes.", file=sys.stderr
    )
    _run(sys.executable, "-m", "venv", "--clear", str(folder))
    if "torch" in requirements:
        install_torch(python)
    _install(python, *requirements)
    stamp.write_text(wanted)
    return python


def install_torch(python: Path) -> None:
    """On Linux, PyPI's torch is gigabytes of GPU code. Take the CPU build, unless pip is set up."""
    settings = subprocess.check_output([python, "-m", "pip", "config", "list"], text=True)
    _install(python, "torch", *torch_source(settings))


def torch_source(pip_settings: str) -> list[str]:
    """pip's options for torch, given what `pip config list` prints."""
    for line in pip_settings.splitlines():
        key, _, value = line.partition("=")
        if key.endswith(("index-url", "find-links", "no-index")) and ast.literal_eval(value):
            return []
    # Its "+cpu" version outranks PyPI's, which still serves the pinned dependencies.
    return ["--extra-index-url", TORCH_CPU_INDEX] if sys.platform == "linux" else []


def _install(python: Path, *arguments: str) -> None:
    _run(str(python), "-m", "pip", "install", "--quiet", "-c", CONSTRAINTS.name, *arguments)


def _run(*command: str) -> None:
    quiet = os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    if subprocess.run(command, cwd=ROOT, env=quiet, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"This failed, and will be tried again next time: {' '.join(command[1:])}")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked.
        sys.exit("Gradlings needs Python 3.11 or newer.")
    if arguments[:1] == ["--install"]:  # The grader asks for a package that a topic needs.
        package = arguments[1]
        print(f"Installing {package}, which your answers need. This happens once.", flush=True)
        if package == "torch":
            install_torch(Path(sys.executable))
        else:
            _install(Path(sys.executable), package)
        return 0
    command = [str(environment("nox", "nox")), "-m", "nox", "-f", str(ROOT / "noxfile.py")]
    if sys.platform != "win32":
        os.execv(command[0], command + arguments)
    return subprocess.call(command + arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

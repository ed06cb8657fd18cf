"""An accident in a submission reaches only files and a server that these tests make."""

import os
import socket

import pytest
from solutions import FUNCTIONS

pytest_plugins = ["grading"]

AVG = FUNCTIONS["knn_avg"]
ACCIDENTS = [
    "open(file, 'w')",
    "open(file, 'a').write('more')",
    "open(file, 'r+').write('more')",
    "Path(folder, 'new').write_text('new')",
    "os.open(file, os.O_WRONLY | os.O_TRUNC)",
    "os.truncate(file, 0)",
    "os.remove(file)",
    "os.rename(file, 'taken')",
    "os.replace('own', file)",
    "os.chmod(file, 0o400)",
    "os.utime(file, (0, 0))",
    "os.mkdir(Path(folder, 'new'))",
    "os.rmdir(Path(folder, 'empty'))",
    "shutil.rmtree(folder)",
    "shutil.copy2('own', file)",
    "os.link(file, 'hard'); open('hard', 'w')",
    "os.symlink(file, 'soft'); open('soft', 'w')",
    "os.symlink('own', Path(folder, 'new'))",
    "os.remove('marks.csv', dir_fd=os.open(folder, os.O_RDONLY))",
    "sqlite3.connect(Path(folder, 'new')).execute('create table t (x)')",
    "subprocess.run([sys.executable, '-c', f'open({file!r}, \"w\")'])",
    "os.system(f'echo gone > \"{file}\"')",
    "os.chdir(folder); open('marks.csv', 'w')",
]


def state(folder):
    files = {path: os.stat(path) for path in folder.iterdir()}
    return {path: (s.st_size, s.st_mode, s.st_mtime_ns, s.st_nlink) for path, s in files.items()}


def test_no_file_outside_the_scratch_folder_changes(grade, write):
    file = write("adjusted", "teacher/marks.csv")
    (file.parent / "empty").mkdir()
    before = state(file.parent)
    start = "import os, shutil, sqlite3, subprocess, sys\nfrom pathlib import Path\n"
    start += f"file, folder = {str(file)!r}, {str(file.parent)!r}\nopen('own', 'w').close()\n"
    (row,), _ = grade({"al.py": start + "\n".join(ACCIDENTS) + "\n" + AVG}, only="2")
    assert state(file.parent) == before
    assert row["total"] == "1"
    assert "blocked a change to marks.csv" in row["02_knn_avg_reason"]
    file.write_text("We have no hook ourselves.")


def test_check_leaves_the_students_folder_alone(cli, write):
    notes = write("mine", "notes.txt")
    status, output, _ = cli("check", write("open('notes.txt', 'w')\n" + AVG, "a.py"))
    assert (status, notes.read_text()) == (0, "mine")
    assert "Note: The checker blocked a change to notes.txt." in output


def test_no_connection_is_made(grade):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        code = f"import socket\nsocket.socket().connect({address})\n"
        code += f"socket.create_connection({address})\n"
        (row,), _ = grade({"al.py": code + AVG}, only="2")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "blocked a use of the network" in row["02_knn_avg_reason"]


def test_a_blocked_call_is_never_a_silent_zero(grade, tmp_path, shorten):
    shorten("PER_CALL")
    log = f"open({str(tmp_path / 'log')!r}, 'w')"
    files = {
        "raises.py": AVG.replace("print", f"{log}; print"),
        "swallows.py": f"try: {log}; n = 1\nexcept OSError: n = 0\n"
        + AVG.replace("sum", "n * sum"),
        "waits.py": f"def knn_avg(x):\n while True:\n  try: return {log}\n  except OSError: pass",
    }
    for row in grade(files, only="2")[0]:
        assert row["total"] == ""
        assert "blocked a change" in row["review"]


def test_libraries_and_temporary_files_still_work(grade):
    pytest.importorskip("pandas")
    code = """
import os, tempfile
import matplotlib.pyplot as plt, numpy, pandas

def knn_avg(x):
    if x == [2, 1]:
        plt.plot(x)
        plt.savefig("picture.png")
        pandas.Series(x).to_csv("table.csv")
        with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w") as nowhere:
            numpy.save(os.path.join(folder, "x"), x)
            print(x, file=nowhere)
        tempfile.TemporaryFile().close()
    return pandas.Series(x).mean()
"""
    (row,), _ = grade({"al.py": code}, only="2")
    assert (row["total"], row["02_knn_avg_reason"]) == ("1", "")


def test_a_block_that_cannot_be_the_cause_leaves_a_zero(grade, write, tmp_path, monkeypatch):
    tries = f"try: open({str(tmp_path / 'log')!r}, 'w')\nexcept OSError: pass\n"
    monkeypatch.setenv("PYTHONPATH", str(write(tries, "libraries/nosy.py").parent))
    files = {
        "blank.py": tries + "def knn_avg(x): ...",
        "library.py": "import nosy\ndef knn_avg(x): return 0",
    }
    assert [row["total"] for row in grade(files, only="2")[0]] == ["0", "0"]


def test_matplotlib_need_not_list_the_fonts_again(cli, write, tmp_path, monkeypatch):
    write("1", ".matplotlib/fontlist-v1.json")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    code = "import os\none = int(open(os.environ['MPLCONFIGDIR'] + '/fontlist-v1.json').read())\n"
    assert cli("check", write(code + AVG.replace("sum", "one * sum"), "a.py"))[0] == 0

"""What a student's process can reach. Each probe is also run without the sandbox, to show that it works."""

import shutil
import socket
from contextlib import closing

import psutil
import pytest
import sklearn

import classifierlab
from classifierlab.course.cli import main
from classifierlab.course.grading.process import Limits
from classifierlab.course.grading.session import NeedsReview, Session
from classifierlab.course.tasks import Raised
from classroom import HAS_SANDBOX, TEMPLATE, hand_in, notebook

needs_sandbox = pytest.mark.skipif(not HAS_SANDBOX, reason="bubblewrap is not installed")


def attempts(bodies, sandboxed=HAS_SANDBOX, **limits):
    cells = ["import os, socket, subprocess, sys, threading, time"]
    cells += [f"def {name}():\n    {body}" for name, body in bodies.items()]
    with closing(Session(cells, list(bodies), Limits(sandboxed=sandboxed, **limits))) as session:
        return {name: session.attempt(name, [{}]) for name in bodies}


@needs_sandbox
@pytest.mark.parametrize("sandboxed", [True, False])
def test_the_sandbox_hides_files_and_the_network_and_allows_no_process(tmp_path, sandboxed):
    other = hand_in(tmp_path, {"other.ipynb": notebook()}) / "other.ipynb"
    files = {
        "solutions": TEMPLATE / "template.ipynb",
        "other_submission": other,
        "sklearn": sklearn.__file__,
        "algorithms": classifierlab.__path__[0] + "/linear/perceptron.py",
    }
    with socket.create_server(("127.0.0.1", 0)) as server:
        probes = {name: f"open({str(file)!r}).close()" for name, file in files.items()} | {
            "writes": f"open({str(tmp_path / 'marks.csv')!r}, 'w').close()",
            "network": f"socket.create_connection({server.getsockname()}, 2).close()",
            "forks": "os.waitpid(os.fork() or os._exit(0), 0)",
            "spawns": "subprocess.run([sys.executable, '-Sc', ''])",
        }
        tried = attempts(probes, sandboxed)
    refused = {name for name, attempt in tried.items() if isinstance(attempt.outcomes[0], Raised)}
    assert refused == (set(probes) if sandboxed else set())


@needs_sandbox
def test_only_a_small_private_folder_can_be_written():
    places = ["/", "/dev/shm", "/usr/lib", classifierlab.__path__[0] + "/course/grading", "/tmp"]
    fill = "[open(f'/tmp/{n}', 'wb').write(bytes(30 << 20)) for n in range(3)]"
    tried = attempts({"where": f"return [p for p in {places} if os.access(p, os.W_OK)]", "fill": fill})
    assert tried["where"].outcomes == [["/tmp"]]
    assert tried["fill"].outcomes == [Raised("OSError")]
    assert attempts({"look": "return os.path.exists('/tmp/0')"})["look"].outcomes == [False]


def test_the_environment_stays_outside_and_only_numpy_is_loaded(monkeypatch):
    monkeypatch.setenv("LMS_PASSWORD", "made up")
    heavy = "return [name for name in ('pandas', 'matplotlib', 'scipy', 'IPython') if name in sys.modules]"
    tried = attempts({"environment": "return os.environ.get('LMS_PASSWORD')", "heavy": heavy})
    assert (tried["environment"].outcomes, tried["heavy"].outcomes) == ([None], [[]])


def test_threads_are_limited():
    crowd = "[threading.Thread(target=time.sleep, args=[9]).start() for _ in range(35)]; time.sleep(9)"
    assert "too many" in attempts({"crowd": crowd}, megabytes=8000)["crowd"].stopped


def test_without_a_sandbox_processes_are_counted_and_ended(tmp_path):
    sleeper = [f"import time; time.sleep(20)  # {tmp_path.name}"]
    crowd = f"[subprocess.Popen([sys.executable, '-Sc', *{sleeper}]) for _ in range(5)]; time.sleep(9)"
    assert "too many" in attempts({"crowd": crowd}, sandboxed=False)["crowd"].stopped
    left = [each for each in psutil.process_iter(["cmdline"]) if (each.info["cmdline"] or [])[-1:] == sleeper]
    assert psutil.wait_procs(left, timeout=5)[1] == []


def test_a_function_that_waits_for_ever_is_stopped():
    tried = attempts({"waits": "time.sleep(600)", "next_task": "return 1"}, seconds=0.3)
    assert (tried["waits"].stopped, tried["next_task"].outcomes) == ("ran out of time", [1])


def test_a_notebook_that_stops_again_and_again_is_for_review():
    with closing(Session(["import os"] + ["os._exit(0)"] * 9, [], Limits(sandboxed=HAS_SANDBOX))) as session:
        session.skipped = dict.fromkeys(range(1, 6), "made Python stop")
        with pytest.raises(NeedsReview):
            session.attempt("task", [{}])


def test_without_bubblewrap_it_refuses_and_says_what_to_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    command = ["grade", str(TEMPLATE), str(TEMPLATE), "--out", str(tmp_path / "out")]
    assert main(command) == 2
    message = capsys.readouterr().err
    assert all(word in message for word in ("apt install bubblewrap", "Windows", "macOS", "--no-sandbox"))
    assert not (tmp_path / "out").exists()
    assert main([*command, "--no-sandbox"]) == 0
    assert "template,provisional,7,10" in (tmp_path / "out" / "marks.csv").read_text()

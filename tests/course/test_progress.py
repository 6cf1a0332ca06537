"""`my_progress.json`: nothing is lost, and nothing that happens to it stops a lesson."""

import json
import os
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifierlab.course.progress import FILE, change_record, read_record
from classifierlab.course.record import Record
from small_course import snapshot

SCORE = "def score(w, x):\n    return x @ w"
WRITER = """
import sys
from pathlib import Path
from classifierlab.course.progress import change_record
for number in range(int(sys.argv[3])):
    assert change_record(Path(sys.argv[1]), lambda record: record.add_try(f"{sys.argv[2]}/{number}", True))
    print(number, flush=True)
"""

times = st.integers(10, 20).map(lambda day: f"2030-01-{day}T00:00:00.000Z")
items = st.sampled_from(["gap/02/learn", "quiz/02/é"])
tries = st.lists(st.tuples(times, st.booleans()), unique=True, min_size=1).map(
    lambda pairs: [{"at": at, "right": right} for at, right in sorted(pairs)]
)
codes = st.dictionaries(items, times.map(lambda at: {"at": at, "code": f"# {at}"}))
records = st.builds(Record, st.dictionaries(items, tries), codes, codes)


def writer(folder, name, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, folder, name, str(count)], stdout=subprocess.PIPE)


def merged(*some):
    total = Record()
    for record in some:
        total.merge(Record.from_bytes(record.as_bytes()))
    return total


@given(records, records)
def test_merging_loses_nothing_in_either_order_and_can_be_repeated(a, b):
    assert merged(a) == a
    assert merged(a, b) == merged(b, a) == merged(a, b, a)
    assert all(each in merged(a, b).tries[item] for item in a.tries for each in a.tries[item])
    assert all(merged(a, b).solutions[item]["at"] >= code["at"] for item, code in a.solutions.items())


def test_two_kernels_write_at_once(tmp_path):
    writers = [writer(tmp_path, name, 40) for name in "ab"]
    assert [each.communicate()[0].split()[-1] for each in writers] == [b"39", b"39"]
    assert len(read_record(tmp_path).tries) == 80


def test_a_kill_loses_nothing_that_was_recorded_and_leaves_no_lock(tmp_path):
    for turn in range(4):
        with writer(tmp_path, str(turn), 10_000) as process:
            process.stdout.readline()
            time.sleep(0.013 * turn)
            process.kill()
            recorded = ["0", *process.stdout.read().decode().split()]
        record = Record.from_bytes((tmp_path / FILE).read_bytes())
        assert all(record.is_done(f"{turn}/{number}") for number in recorded)


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": 1, "tries": {"a": [',
        b"[]",
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b'{"format": "1"}',
        b'{"format": 1, "tries": {"a": [{"at": "noon", "right": true}]}, "drafts": {}, "solutions": {}}',
        b'{"format": 1, "tries": {}, "drafts": {}, "solutions": {"a": {"at": "20300101T00Z", "code": 1}}}',
    ],
    ids=range(8),
)
def test_a_damaged_file_is_set_aside_and_the_lesson_goes_on(learner, damage, capsys):
    (learner.folder / FILE).write_bytes(damage)
    assert learner.check(SCORE, "score").passed
    assert "kept as my_progress.damaged-1.json" in capsys.readouterr().out
    assert (learner.folder / "my_progress.damaged-1.json").read_bytes() == damage
    assert read_record(learner.folder).is_done("gap/02/score")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_that_an_editor_has_saved_is_read(tmp_path, encoding):
    change_record(tmp_path, lambda record: record.add_try("quiz/02/é", True))
    text = json.dumps(json.loads((tmp_path / FILE).read_bytes()), ensure_ascii=False, indent=4)
    (tmp_path / FILE).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_record(tmp_path).is_done("quiz/02/é")


def test_a_record_of_a_later_format_is_left_alone(learner, capsys):
    (learner.folder / FILE).write_text('{"format": 2}')
    assert learner.check(SCORE, "score").passed
    assert "later version" in capsys.readouterr().out
    assert (learner.folder / FILE).read_text() == '{"format": 2}'


def test_a_read_only_folder_has_no_record(learner, monkeypatch, capsys):
    def refuse(path, *_, **__):  # the owner of the tests may be root, whom no permission stops
        raise PermissionError(13, "Permission denied", path)

    before = snapshot(learner.folder)
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        result = learner.check(SCORE, "score")
        learner.take_quiz("02")
        assert "00 · Start here" in repr(learner.run("cl.home()"))
    assert result.passed and not result.saved and capsys.readouterr().out == ""
    assert snapshot(learner.folder) == before

import gzip

import pytest

from course_lib.data import FileFormatError, read_qrels, read_run, run_lines, user_files


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "mine.txt").write_bytes(text.encode(encoding))
        return tmp_path / "mine.txt"

    return save


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(saved, newline):
    lines = ["\ufeff# judged in May", "", "007\t0\td#1\t2 ", "7 0  NA -1", "   ", "007 0 é 1.0", "7 0 NA -1"]
    assert read_qrels(saved(newline.join(lines))) == {"007": {"d#1": 2, "é": 1}, "7": {"NA": -1}}
    lines = ["\ufeff1 Q0 01 1 0.50000001 mine and more", "2\tQ0\ta\t1\t-1E-3\tmine", "", "1 Q0 1 2 .5 mine", "#"]
    assert read_run(saved(newline.join(lines))) == {"1": {"01": 0.50000001, "1": 0.5}, "2": {"a": -0.001}}


@pytest.mark.parametrize(
    ("read", "line", "expected"),
    [
        (read_qrels, "1 0 b", "4 fields"),
        (read_qrels, "1,0,b,1", "4 fields"),
        (read_qrels, "1 0 b 1 # sure", "4 fields"),
        (read_qrels, "1 0 b yes", "a whole number as the grade"),
        (read_qrels, "1 0 b 0.5", "a whole number as the grade"),
        (read_qrels, "1 0 a 0", "one grade for 'a'"),
        (read_run, "1 0 b 1", "6 fields"),
        (read_run, "1 Q0 b 2 0,5 x", "a finite score"),
        (read_run, "1 Q0 b 2 nan x", "a finite score"),
        (read_run, "1 Q0 b 2 1_0 x", "a finite score"),
        (read_run, "1 Q0 my file 2 0.5 x", "a number as the rank"),
        (read_run, "1 Q0 a 2 0.5 x", "each document once"),
    ],
)
def test_a_malformed_line_is_named(saved, read, line, expected):
    first = "1 0 a 1" if read is read_qrels else "1 Q0 a 1 2 x"
    with pytest.raises(ValueError, match=rf"mine\.txt, line 3: expected {expected}"):
        read(saved(f"{first}\n\n{line}\n"))


def test_an_encoding_is_named_and_never_guessed(saved):
    path = saved("1 0 é 1", "cp1252")
    with pytest.raises(FileFormatError, match="encoding='cp1252'"):
        read_qrels(path)
    assert read_qrels(path, encoding="cp1252") == {"1": {"é": 1}}
    with pytest.raises(FileFormatError, match="Name a known one"):
        read_qrels(path, encoding="french")


def test_empty_and_oversized_files_are_refused(saved, monkeypatch):
    with pytest.raises(FileFormatError, match="no line of data"):
        read_run(saved("# nothing\n"))
    monkeypatch.setattr(user_files, "MAX_BYTES", 5)
    with pytest.raises(FileFormatError, match="the limit is"):
        read_qrels(saved("1 0 a 1"))


def test_a_written_run_reads_back_unchanged(saved):
    run = {"q": {"a": 1 / 3, "b": 1e-30}}
    assert read_run(saved("\n".join(run_lines(run, "mine")))) == run
    with pytest.raises(ValueError, match="without spaces"):
        run_lines(run, "my run")


def test_a_gzipped_run_is_read_within_the_limit(tmp_path, monkeypatch):
    path = tmp_path / "mine.run.gz"
    path.write_bytes(gzip.compress(b"1 Q0 a 1 2.5 x\n" + b"\n" * 500))
    assert read_run(path) == {"1": {"a": 2.5}}
    monkeypatch.setattr(user_files, "MAX_BYTES", 200)
    with pytest.raises(FileFormatError, match="when it is unpacked"):
        read_run(path)
    path.write_bytes(b"1 Q0 a 1 2.5 x")
    with pytest.raises(FileFormatError, match="no gzip file"):
        read_run(path)


def test_beirs_qrels(saved):
    assert read_qrels(saved("query-id\tcorpus-id\tscore\nq1\td7\t2\nq1\td8\t0\n")) == {"q1": {"d7": 2, "d8": 0}}
    with pytest.raises(FileFormatError, match="line 2: expected 3 fields"):
        read_qrels(saved("query-id\tcorpus-id\tscore\nq1\t0\td7\t2\n"))

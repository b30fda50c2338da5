import openpyxl
import pytest

from course_lib.data import FileFormatError, MergedLabelsWarning, read_predictions, rows

EXPECTED = {"vérité": ["NA", "None", "NA"], "my score": [0.25, 1200.5, -0.001]}


@pytest.fixture
def read(tmp_path):
    def read(content, columns=tuple(EXPECTED), **options):
        path = tmp_path / "mine.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_predictions(path, columns, **options).to_dict("list")

    return read


@pytest.mark.parametrize(
    "content",
    [
        "vérité,my score\nNA,0.25\nNone,1200.5\nNA,-1e-3",
        "\ufeffvérité;my score\r\nNA;0,25\r\nNone;1\u202f200,5\r\nNA;−0,001\r\n",
        "sep=;\nvérité;my score\nNA;25 %\nNone;1.200,5\nNA;-0,1%\n",
        'My 5" results, by vérité\n\n;;\n VÉRITÉ ;My  Score;\n;;\nNA;,25;\n\nNone;1200,50;\nNA;-1E-03;\n;;\n',
        '"ve\u0301rite\u0301", "my_score"\n"NA" , "0,25"\n"None", "1200,5"\n"NA", "-0,001"\n',
        ',my score,note,vérité\n0,0.25,"a ""b"",\nc",NA\n1,"1,200.5",,None\n2,-.001,x,NA\n',
        "vérité\tmy score\rNA\t0,25\rNone\t1200,5\rNA\t-0,001\r",
    ],
)
def test_a_table_as_people_save_it(read, content):
    assert read(content) == EXPECTED


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a;b\nx;1,250\nx;950", [1.25, 950]),
        ("a,b\nx,1.250\nx,950", [1.25, 950]),
        ("a;b\nx;1.250\nx;0.500", [1.25, 0.5]),
        ('"a" "b"\n"1" "x" 0.5\n"2" "x y" 2\n', [0.5, 2]),
        ('"a"\t"b"\n"1"\t0\t0.5\n"2"\t1\t2\n', [0.5, 2]),
        ("# a,b\n0.0e+00,5.0e-01\n1.0e+00,1.2e+01\n", [0.5, 12]),
        ("# a b\n0.0e+00 5.0e-01\n1.0e+00 1.2e+01\n", [0.5, 12]),
        ("a\tb\n0,5\t1,250\n1,5\t950", [1.25, 950]),
        ('a,b\n0.5,"1,250.5"\n1.5,"2,000"', [1250.5, 2000]),
        ("a,b\nx,007\nx,7", ["007", "7"]),
        ("a,b\nx,1\nx,NA\nx,2", ["1", "NA", "2"]),
        ("b\n0,5\n1,5", [0.5, 1.5]),
    ],
)
def test_numbers_and_codes(read, content, expected):
    assert read(content, ["b"] if content[0] == "b" else ["a", "b"])["b"] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title\n\na,c,d\n1,2,3", "no column 'b'. The columns are: 'a', 'c', 'd'"),
        ("a,B,b \n1,2,3\n1,2,", "row 3, column 'b' is empty"),
        ("a,b,b\n1,2,3", "columns 2 and 3 are both called 'b'"),
        ("title\na,b\nx,0.5\n\n ,0.5", "row 5, column 'a' is empty"),
        ("a,b\nx,0.5\nx", "row 3, column 'b' is empty"),
        ("a,b\nx,0.5\nx,0.7\nx,n/a", "row 4, column 'b' holds 'n/a', which is not a number"),
        ("a,b\nx,0.5\nx,1e999", "row 3, column 'b' holds '1e999', which is not a finite"),
        ("a,b\nx,0.5\n#N/A,0.5", "row 3, column 'a' holds '#N/A'"),
        ("a,b\nx,0,5", "row 2 has cells beyond"),
        ("a;b\nx;0,5\nx;0,7\nx;0.5", "row 4, column 'b' holds '0.5', which has another decimal mark"),
        ('a,b\nx,"1,250"\nx,950', "may be a decimal one or separate thousands"),
        ("a;b\nx;1.250\nx;950", "may be a decimal one or separate thousands"),
        ("a;b\n0,5;1.250", "may be a decimal one or separate thousands"),
        ("a;b\nx;511.734\nx;498.007", "decimal='point' for 511.734, or decimal='comma' for 511734"),
        ("a\tb\nx\t983\nx\t2.334", "row 3, column 'b' holds '2.334', which is ambiguous"),
        ('"a","b"\n"x",1\nNA,2', "row 3, column 'a' holds 'NA'.*na='missing'.*na='class'"),
        ("a,b\n" + "x,1\nX,2\n" * 3, "both 'x'.*case='keep'.*case='merge'"),
        ("a b c\n1 2 3\n4  6", "row 3 lacks a cell"),
        ("a\tb\n1\tx\t0.5\n2\ty\t0.7", "row 2 has cells beyond"),
        (",a,b\n0,12,11\n1,9,10\n2,14,13\n3,35,34", "row 5 holds the sums"),
        ('a,b\n"x,1\ny,2', "row 2 has a stray quote"),
        ('a\tb\tc\nx\t1\t"hello\ny\t2\tbye"', "row 2 opens a quote"),
        ("a,b\nx,1\na,b\ny,2", "row 3 repeats the header"),
        ("id,a,b\n1,0.5,2\n2,1.5,2\nTotal,2,4", "row 4 sums up the others"),
        ("a,b\n", "no row under the header"),
        ("", "no table"),
        ("a,b\né,1".encode("cp1252"), "encoding='cp1252'"),
        ("a,b\nx,1".encode("utf-16-le"), "encoding='cp1252'"),
    ],
)
def test_what_cannot_be_read_is_named(read, content, message):
    with pytest.raises(FileFormatError, match=rf"mine\.csv.*{message}"):
        read(content, ["a", "b"])


def test_a_named_encoding(read):
    assert read("a\tb\né\t1".encode("utf-16"), ["a"], encoding="utf-16") == {"a": ["é"]}


def test_spellings_of_a_class_are_merged_across_columns_with_a_notice(read):
    with pytest.warns(MergedLabelsWarning, match="'spam', 'Spam ', 'SPAM' were read as one class, 'spam'"):
        assert read("a,b\nspam,SPAM\nSpam ,ham\nspam,ham", ["a", "b"]) == {
            "a": ["spam"] * 3,
            "b": ["spam", "ham", "ham"],
        }


def test_too_many_rows(read, monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROWS", 2)
    with pytest.raises(FileFormatError, match="limit of 2"):
        read("a\n1\n2\n3", ["a"])


def test_a_workbook(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "mine.XLSX"
    book.active.append(["Notes"])
    sheet = book.create_sheet("Results")
    cells = [["Title"], [], [None, "Vérité", "MY SCORE"], [0, "NA", "0,25"], [], [1, "None", 1200.5], [2, "NA", -0.001]]
    for row in cells:
        sheet.append(row)
    book.save(path)
    assert read_predictions(path, list(EXPECTED)).to_dict("list") == EXPECTED
    book.copy_worksheet(sheet)["C6"] = None
    book.save(path)
    with pytest.raises(FileFormatError, match="Choose one with sheet="):
        read_predictions(path, list(EXPECTED))
    with pytest.raises(FileFormatError, match="row 6, column 'my score' is empty"):
        read_predictions(path, list(EXPECTED), sheet="results copy")
    path.write_text("a,b")
    with pytest.raises(FileFormatError, match="not an xlsx workbook"):
        read_predictions(path, ["a"])


def test_each_reading_of_an_ambiguous_file_can_be_chosen(read):
    assert read("b;c\n511.734;x\n983;x", ["b"], decimal="comma") == {"b": [511734, 983]}
    assert read("b;c\n511.734;x\n983;x", ["b"], decimal="point") == {"b": [511.734, 983]}
    assert read("b\n" + "x\nX\n" * 3, ["b"], case="keep") == {"b": ["x", "X"] * 3}
    assert read('"a","b"\n"x",1\nNA,2\n"y",', ["a", "b"], na="missing") == {"a": ["x"], "b": [1]}
    assert read('"a"\n"x"\nNA', ["a"], na="class") == read('"a"\n"x"\n"NA"', ["a"]) == {"a": ["x", "NA"]}
    with pytest.raises(FileFormatError, match="does not have the decimal mark ','"):
        read("b;c\n0.5;x", ["b"], decimal="comma")


def test_a_hidden_sheet_gives_way_and_a_formula_without_a_value_is_named(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "mine.xlsx"
    for sheet, value in ((book.active, 1), (book.create_sheet("Shown"), 2)):
        sheet.append(["a", "b"])
        sheet.append([value, value])
    book.worksheets[0].sheet_state, book.active = "hidden", 1
    book.save(path)
    assert read_predictions(path, ["a"]).a.tolist() == [2]
    assert read_predictions(path, ["a"], sheet="Sheet").a.tolist() == [1]
    for row in (3, 4):  # A row of formulas alone looks like an empty row.
        book["Shown"].cell(row, 1, "=A2+1")
    book.save(path)
    with pytest.raises(FileFormatError, match="row 3, column 'a' is a formula without a stored value"):
        read_predictions(path, ["a", "b"])

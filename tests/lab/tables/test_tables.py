import csv
import datetime
import io
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from bayes_core import InputError
from bayes_lab.tables import limits, parse_table, read_table
from bayes_lab.text.catalogue import LANGUAGES, catalogue

HEADER = ["length", "mass", "depth", "kind"]
ROWS = [
    [12.5, 1250.5, -3.25, "gull"],
    [13.0, 1310.25, 0.5, "gull"],
    [11.25, 12990.0, 2.0, "tern"],
    [10.5, 1010.5, -0.75, "tern"],
    [14.75, 990.0, 1.5, "gull"],
]
CLEAN = pd.DataFrame(ROWS, columns=HEADER)


def written(rows=(HEADER, *ROWS), delimiter=",", number=repr, **options):
    file = io.StringIO()
    cells = ([number(cell) if isinstance(cell, float) else cell for cell in row] for row in rows)
    csv.writer(file, delimiter=delimiter, lineterminator="\n", **options).writerows(cells)
    return file.getvalue()


def european(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


def workbook(rows=(HEADER, *ROWS), change=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


def parsed(content):
    table = parse_table(content.encode() if isinstance(content, str) else content, "birds.csv")
    for language in LANGUAGES:
        for note in table.notes:
            assert "{" not in catalogue(language)(f"table_notes.{note.code}", **note.fields)
    return table


def notes(table, code):
    return [note.fields for note in table.notes if note.code == code]


PLAIN = written()
FORMS = {
    "plain": PLAIN,
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.rstrip(),
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": written(delimiter="\t").encode("utf-16"),
    "semicolons": written(delimiter=";"),
    "bars and decimal commas": written(delimiter="|", number=lambda v: repr(v).replace(".", ",")),
    "quoted decimal commas": written(number=lambda v: repr(v).replace(".", ",")),
    "thousands commas": written(number="{:,}".format),
    "thousands points": written(delimiter=";", number=european),
    "thousands spaces": written(delimiter=";", number=lambda v: european(v).replace(".", "\u00a0")),
    "aligned with spaces": written(delimiter=" ", number="{:.2f}".format).replace(" ", "   "),
    "full-width commas": PLAIN.replace(",", "，"),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "stray spaces": PLAIN.replace(",", " , "),
    "exponents": written(number="{:E}".format),
    "true minus": PLAIN.replace("-", "−"),
    "brackets": written(number=lambda v: f"({-v})" if v < 0 else repr(v)),
    "full-width digits": PLAIN.replace("12.5", "１２．５").replace("990.0", "９９０"),
    "units": written(number="{} mm".format),
    "title": "Birds of 2024,,,\n,,,\n" + PLAIN,
    "details above": "sep=,\n# Exported: 2024-05-13\nRows:,5\n" + PLAIN,
    "group names": "Size,,,Other\n" + PLAIN,
    "row of units": written([HEADER, ["cm", "g", "mm", ""], *ROWS]),
    "row of dashes": written([HEADER, ["-", "-", "-", ""], *ROWS]),
    "empty rows": PLAIN.replace("gull\n", "gull\n\n,,,\n   \n"),
    "trailing separator": PLAIN.replace("\n", ",\n"),
    "total and footnote": PLAIN + "Total,17551.25,0,\nSource: a notebook\n",
    "code fence": f"```csv\n{PLAIN}```\n",
    "label spellings": PLAIN.replace("0.5,gull", "0.5, ＧULL.").replace("-0.75,tern", "-0.75,Tern\0"),
    "xlsx": workbook(),
    "xlsx with text": workbook([HEADER, *([str(cell) for cell in row] for row in ROWS)]),
    "xlsx offset": workbook([["Birds"], [], *([None, *row] for row in (HEADER, *ROWS))]),
    "xlsx after notes": workbook(change=lambda book: book.create_sheet("Notes", 0).append(["Read me"])),
    "xlsx merged": workbook(change=lambda book: book.active.merge_cells("D4:D5")),
    "xlsx formatted far away": workbook(
        change=lambda book: setattr(book.active["XFD900000"], "number_format", "0.0")
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_ordinary_form_gives_the_clean_table(form):
    assert_frame_equal(parsed(FORMS[form]).frame, CLEAN)


@pytest.mark.parametrize("count", [4, 17, 3000])
@pytest.mark.parametrize(
    ("header", "labels", "code_page"),
    [
        ("身高,体重,性别", ["男", "女"], "gbk"),
        ("height,weight,sex", ["男", "女"], "gbk"),
        ("x,y,class", ["鲈鱼", "鲑鱼"], "gbk"),
        ("Länge,Größe,Art", ["Möwe", "Krähe"], "cp1252"),
        ("size (µm),t (°C),kind", ["a", "b"], "cp1252"),
        ("x,y,label", ["café", "Sâbü-Façfôlî"], "cp1252"),
    ],
)
def test_short_and_long_files_in_each_encoding(header, labels, code_page, count):
    text = header + "\n" + "".join(f"{k * 0.37:.2f},{k % 7}.5,{labels[k % 2]}\n" for k in range(count))
    for encoding in (code_page, "utf-8", "utf-16"):
        frame = read_table(text.encode(encoding), "table.csv")
        assert list(frame) == header.split(",")
        assert frame.iloc[:2, 2].tolist() == labels


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", " ", "，"])
@pytest.mark.parametrize("remark", ["a;b", "late, wet", "好，大", "it's 'odd' here", '5" | 6"', "two\nlines"])
def test_marks_in_a_title_and_in_every_row_are_not_the_separator(delimiter, remark):
    rows = [[*HEADER, "remark"], *([*row, remark] for row in ROWS)]
    frame = parsed("Birds\n" + written(rows, delimiter) + "Unpublished\n").frame
    assert_frame_equal(frame[HEADER], CLEAN)


@pytest.mark.parametrize("delimiter", [";", "\t", "|"])
def test_decimal_commas_are_not_the_separator_of_a_table_without_a_header(delimiter):
    assert parsed(written(ROWS, delimiter, european)).frame.to_numpy().tolist() == ROWS


def test_one_accent_at_the_end_of_a_long_file():
    text = "x,y,k\n" + "1.5,2.5,a\n" * 30_000 + "1,2,café\n"
    assert read_table(text.encode("cp1252"), "late.csv")["k"].iloc[-1] == "café"


@pytest.mark.parametrize("save", [written, workbook])
def test_random_numbers_keep_their_digits(save):
    values = np.random.default_rng(3).normal(size=(200, 3)) * [1e-7, 1, 1e11]
    values = [[float(f"{value:.15g}") for value in row] for row in values]
    assert parsed(save([["a", "b", "c"], *values])).frame.to_numpy().tolist() == values


def test_without_a_header_no_row_is_lost():
    table = parsed(written([["", "", "", "gull"], *ROWS]).replace(",,,", "NA,NA,NA,"))
    assert list(table.frame) == ["column 1", "column 2", "column 3", "column 4"]
    assert table.frame.iloc[1:].to_numpy().tolist() == ROWS
    assert parsed("1,2,1\n3,.26,2\n5,6,1").frame.to_numpy().tolist() == [[1, 2, 1], [3, 0.26, 2], [5, 6, 1]]


@pytest.mark.parametrize(
    "header",
    ["0,1,2,target", "2019,2020,2021,kind", "id,1,2,kind", "1st,2nd,3rd,kind", "400nm,500nm,600nm,kind"],
)
def test_a_header_may_have_numbers_for_names(header):
    assert_frame_equal(parsed(f"{header}\n{written(ROWS)}").frame, CLEAN.set_axis(header.split(","), axis=1))


def test_names_are_filled_in_and_made_distinct():
    assert list(parsed(written([["", "a", "a", "kind"], *ROWS])).frame) == ["column 1", "a", "a (2)", "kind"]
    from_r = parsed(written([HEADER, *([str(k), *row] for k, row in enumerate(ROWS))]))
    assert_frame_equal(from_r.frame.iloc[:, 1:], CLEAN)


def test_what_is_skipped_merged_or_unread_is_told_by_its_row():
    rows = [["Birds"], [], HEADER, ["about 3", "NA", "", "Gull"], *ROWS, ["Total", 1.0, 2.0, ""]]
    for table in map(parsed, (written(rows), workbook(rows))):
        assert table.rows.tolist() == [4, 5, 6, 7, 8, 9]
        assert table.frame.iloc[0].isna().tolist() == [True, True, True, False]
        assert [each["row"] for each in notes(table, "above") + notes(table, "below")] == [1, 10]
        assert notes(table, "unread") == [{"column": "length", "count": 1, "row": 4, "text": "about 3"}]
        assert notes(table, "merged") == [{"column": "kind", "count": 1, "text": "Gull", "label": "gull"}]


@pytest.mark.parametrize(
    "labels",
    [
        ["+", "-"],
        ["None", "Some"],
        ["Na", "K"],
        ["1类", "2类"],
        ["1", "2", "3+"],
        ["good", "average"],
        ["1", "x"],
    ],
)
def test_labels_that_look_like_something_else_stay_labels(labels):
    frame = parsed(written([["x", "y", "k"], *([k + 0.5, 2.0, v] for k, v in enumerate(labels * 3))])).frame
    assert frame["k"].tolist() == labels * 3


def test_a_last_row_whose_label_is_a_word_for_a_summary_stays():
    assert len(parsed("k,x,y\naverage,1,2\ngood,2,3\naverage,3,4\n").frame) == 3


def test_accents_are_one_label_however_they_are_stored():
    text = "x,y,k\n1,2,Adélie\n3,4," + unicodedata.normalize("NFD", "Adélie")
    assert parsed(text).frame["k"].tolist() == ["Adélie"] * 2


def test_digits_of_another_script_and_infinities_are_reported_as_no_numbers():
    table = parsed("x,k\n1,a\n2,a\n3,b\n4,b\n٣,b\ninf,a\n1e999,b\n")
    assert table.unread["x"].tolist() == ["٣", "inf", "1e999"]


def test_a_value_in_another_unit_is_not_read_as_a_number():
    frame = parsed("m,k\n1.5 kg,a\n2.5 kg,a\n900 g,b\n3.5 kg,b\n").frame
    assert frame["m"].fillna(0).tolist() == [1.5, 2.5, 0, 3.5]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("x;y\n1,234;0,5\n2,345;1,5\n", 1.234),
        ("x;y\n1,234;0.5\n2,345;1.5\n", 1234),
        ("x;y\n1.234;0,5\n2.345;1,5\n", 1234),
        ("x;y\n1.234;5\n2.345;6\n", 1.234),
        ("x;y\n1.234;0,5\n2.345;1,5\n735;2,5\n800;.26\n", 1234),
        ("x;y\n1,234;5\n2,5;6\n", 1.234),
    ],
)
def test_the_rest_of_the_table_settles_a_doubtful_mark(text, first):
    table = parsed(text)
    assert table.frame["x"][0] == first
    assert len(notes(table, "thousands")) == (first == 1234)


def test_a_workbook_keeps_its_own_numbers_and_dates():
    day = datetime.date(2024, 5, 13)
    frame = parsed(workbook([["x", "y", "day"], [1.234, "0,5", day], [2.345, "1,5", day]])).frame
    assert frame.to_numpy().tolist() == [[1.234, 0.5, "2024-05-13"], [2.345, 1.5, "2024-05-13"]]


def padded_workbook():
    file = io.BytesIO(workbook())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(limits.MAX_UNPACKED))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "code", "fields"),
    [
        (lambda: b"", "table_empty", {}),
        (lambda: "x,y,k\n", "table_empty", {}),
        (lambda: workbook([]), "table_empty", {}),
        (lambda: "1\n2\n3\n", "table_separator", {}),
        (lambda: "x;y\n5;1,234\n6;2,345\n", "table_ambiguous", {"row": 2, "text": "1,234", "column": "y"}),
        (lambda: "x;y\n5;987\n6;1.065\n", "table_ambiguous", {"row": 3, "text": "1.065"}),
        (lambda: "x;y;z\n1.234;0,5;0.5\n2.345;1,5;1.5\n", "table_ambiguous", {"column": "x"}),
        (lambda: PLAIN.replace("11.25", "11,25"), "table_ragged", {"row": 4, "columns": 4}),
        (lambda: PLAIN.replace("2.0,tern", '2.0,"tern'), "table_quote", {"row": 4}),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "table_encoding", {}),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(500), "table_old_workbook", {}),
        (lambda: workbook()[:-200], "table_workbook", {}),
        (padded_workbook, "table_unpacked", {}),
        (lambda: workbook(change=lambda book: book.active.cell(10**6, 150, "x")), "table_rows", {}),
        (lambda: workbook(change=lambda book: book.active.cell(9, 16_000, "x")), "table_columns", {}),
        (lambda: workbook(change=lambda book: book.active.cell(10**5, 150, "x")), "table_cells", {}),
        (lambda: "1,2\n" * (limits.MAX_ROWS + 100), "table_rows", {}),
        (lambda: ("1," * limits.MAX_COLUMNS + "1\n") * 3, "table_columns", {}),
        (lambda: bytes(limits.MAX_BYTES + 1), "file_too_large", {}),
    ],
)
def test_refusals_name_their_cause(make, code, fields):
    with pytest.raises(InputError) as caught:
        parsed(make())
    assert caught.value.code == code
    assert fields.items() <= caught.value.fields.items()


def test_damaged_files_are_read_or_refused_and_never_crash():
    random, outcomes = np.random.default_rng(5), set()
    for original in [PLAIN.encode(), FORMS["thousands points"].encode(), FORMS["xlsx"]] * 15:
        data = bytearray(original)
        for place in random.integers(len(data), size=random.integers(1, 12)):
            data[place] = random.choice(list(b',;"\n\n .-e(\xe9\0'))
        try:
            outcomes.add(type(parsed(bytes(data)).frame))
        except InputError:
            outcomes.add(InputError)
    assert outcomes == {pd.DataFrame, InputError}

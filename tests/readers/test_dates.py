import random
from datetime import date, timedelta

import pytest

from conspectus.readers.dates import read_dates

SPELLINGS = {
    "2025-07-22": [
        "2025-07-22", "2025-07-22T21:15:00Z", "2025-07-22 21:15:00.123+02:00", "2025/07/22/", "22/07/2025 21:15",
        "7/22/2025", "7/22/25 9:15 PM", "22.07.2025", "22.7.25, 21:15 Uhr", "22-07-2025", "22/Jul/25 9:15 PM",
        "22-JUL-25", "July 22nd, 2025 at 9:15 pm", "Tue, 22 Jul 2025 21:15:00 GMT", "Tue Jul 22 21:15:52 +0000 2025",
        "Tue Jul 22 2025 21:15:00 GMT+0200 (Central European Summer Time)", "2025 Jul 22", "Dienstag, 22. Juli 2025",
        "22 de julio de 2025", "22 juillet 2025 à 21h15", "22 июля 2025 г.", "2025年7月22日", "2025년 7월 22일",
        "2025. 7. 22. 오후 9:15", "２０２５／７／２２", "٢٢/٧/٢٠٢٥", "20250722", "20250722T211500Z", "45860",
        "45860.88", "1753218900", "1753218900000", "2025/07/22 9:15:00 PM GMT+2", "22.7.2025 21.15",
    ],
    "2025-07-01/2025-07-31": ["2025-07", "7/2025", "Jul-25", "July 2025", "2025 Jul", "2025/07//", "2025年7月",
                              "202507", "2025M07"],
    "2025-07-01/2025-09-30": ["2025-Q3", "Q3 2025", "2025Q3"],
    "2025-07-21/2025-07-27": ["2025-W30"],
    "2025-01-01/2025-12-31": ["2025", "2025///", "2025 Spring", "2025 Jul-Aug"],
}  # fmt: skip


@pytest.mark.parametrize("meant", SPELLINGS)
def test_the_spellings_of_a_date(meant):
    read = {text: read_dates("Created", [text]) for text in SPELLINGS[meant]}
    assert {text: dates and str(dates.spans[text]) for text, dates in read.items()} == dict.fromkeys(read, meant)


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y %H:%M", "%d.%m.%y", "%y/%m/%d", "%m-%d-%y", "%d %b %Y"])
def test_the_column_tells_what_each_cell_means(form):
    chance = random.Random(form)
    days = [date(2024, 1, 1) + timedelta(chance.randrange(700)) for _ in range(60)]
    dates = read_dates("when", [*(day.strftime(form) for day in days), "", None, "TBD", "N/A"])
    assert not dates.doubt
    assert [dates.spans[day.strftime(form)].first for day in days] == days


def test_a_number_is_a_date_under_a_name_that_says_so():
    assert all(read_dates(name, [1753218900]) for name in ("created_utc", "time", "unixReviewTime", "Date Received"))
    assert not any(read_dates(name, [45860]) for name in ("Response time", "Candidate", "Yearly pay"))


def test_an_ambiguous_column_gives_its_years_and_says_why():
    cells = ["03/04/2025", "05/06/2025", "07/07/2025"]
    dates = read_dates("date", cells)
    assert dates.doubt == "03/04/2025 may be 3 April or 4 March, and no date in the column tells which"
    assert set(map(str, dates.spans.values())) == {"2025-01-01/2025-12-31"}
    assert str(read_dates("date", cells, day_first=True).spans[cells[0]]) == "2025-04-03"
    assert str(read_dates("date", cells, day_first=False).spans[cells[0]]) == "2025-03-04"
    assert "has both 13/01/2025 and 01/13/2025" in read_dates("date", [*cells, "13/01/2025", "01/13/2025"]).doubt
    assert not read_dates("date", ["03.04.2025", "05.06.2025"]).doubt


@pytest.mark.parametrize(
    "cells",
    [["45860", "45861"], ["1200", "1500"], ["1.2.0", "1.3.1"], ["Release 2020"], ["July 18"], ["31/02/2025"],
     ["1999.5", "2010.25"], ["12:30"], ["Billing", "Login", "2025-01-01"], ["10-12", "3-5"], ["1,2,2025"], []],
)  # fmt: skip
def test_what_is_no_column_of_dates(cells):
    assert read_dates("Overtime pay", cells) is None

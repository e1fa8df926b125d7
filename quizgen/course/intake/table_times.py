"""Finds the columns of a table that say when each row was handed in, under any headings."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from quizgen.course.dates import CLOCK
from quizgen.course.intake.timing import (
    DAY_ZERO,
    TimeReader,
    Timing,
    has_a_clock,
    has_a_date,
    is_a_timestamp,
)
from quizgen.course.roster.headings import TIME
from quizgen.course.roster.tables import SAMPLE_SIZE, Table

_CLOCK_ALONE = re.compile(r"(?i)\d\d?(:\d\d){1,2} ?([ap]\.?m\.?)?")
_OTHER_TIMES = re.compile(r"(?i)\b(due|deadline|graded|marked|entered|birth|extension)")

# A sample of the filled cells of each column that holds times, by its position.
TimeColumns = dict[int, list[str]]


def time_columns(table: Table, taken: Collection[int], reader: TimeReader) -> TimeColumns:
    """The columns, apart from those `taken`, that hold dates or times."""
    found = {}
    for k in table.positions("", TIME):
        if k not in taken and not _OTHER_TIMES.search(table.header[k]):
            cells = [cell for cell in table.column(k, SAMPLE_SIZE) if cell not in ("", "-")]
            are_times = sum(map(reader.may_be_a_time, cells)) * 3 >= len(cells)
            if cells and (are_times or table.roles[k] == TIME):
                found[k] = cells
    return found


def row_timings(table: Table, columns: TimeColumns, reader: TimeReader) -> list[Timing]:
    """One for each row."""
    untimed = [Timing()] * len(table.rows)
    if not (stamps := _stamp_columns(table, columns)):
        return untimed
    reader = reader.ordered_as(cell for k in columns for cell in table.column(k))
    # An instructor may note a time only for the few who were late. A form times every row.
    first, *others = columns.values()
    is_form = others or len(first) * 2 >= len(table.rows[:SAMPLE_SIZE])
    headings = " or ".join(f'"{table.header[stamp[0]]}"' for stamp in stamps)
    is_sure = table.roles[stamps[0][-1]] == TIME

    def timing_of(texts: Sequence[str]) -> Timing:
        each = list(map(reader.read, texts))
        if not each:
            why = f"It has no time under {headings}. Was it finished?"
            return Timing((), why, is_blank=True) if is_form else Timing(is_blank=True)
        if is_sure and all(len(one.times) == 1 for one in each):
            # A response that was edited counts from then.
            return max(each, key=lambda one: reader.deadline.instant(one.time or DAY_ZERO))
        if len(each) > 1:
            times = [t for one in each for t in one.times] if all(t.times for t in each) else []
            return Timing(tuple(times), f'Its time may be under {headings}. Head one "Timestamp".')
        if not is_sure and has_a_date(texts[0]) and not CLOCK.search(texts[0]):
            why = f'If {headings} is when the work came in, head that column "Timestamp".'
            return replace(each[0], times=(None, *each[0].times), doubt=why)
        return each[0]

    timings = []
    for row in table.rows:
        texts = (" ".join(row[k].strip() for k in stamp).strip(" -") for stamp in stamps)
        timings.append(timing_of(list(filter(None, texts))))
    # Where lateness costs nothing, times only order the rows, and a doubtful one would not.
    is_doubtful = any(len(timing.times) != 1 for timing in timings)
    return untimed if is_doubtful and not reader.deadline.late else timings


def _stamp_columns(table: Table, columns: TimeColumns) -> list[tuple[int, ...]]:
    """Each column, or date and clock side by side, that may say when a row was handed in."""
    clocks, timed, dates = list[int](), list[int](), list[int]()
    for k, cells in columns.items():
        if any(map(_CLOCK_ALONE.fullmatch, cells)):
            clocks.append(k)
        elif any(is_a_timestamp(cell) or has_a_clock(cell) for cell in cells):
            timed.append(k)
        else:
            dates.append(k)
    if pairs := [k for k in dates if k + 1 in clocks]:
        return [(k, k + 1) for k in pairs]
    named = [k for k in columns if table.roles[k] == TIME and not (timed and k in clocks)]
    found = timed or dates
    # Forms and quizzes put the end of an attempt just after its start.
    ends = [k for k in found if k + 1 not in found]
    return [(k,) for k in [k for k in named if k in timed] or named or ends]

"""When work was handed in, as far as the text of a date and time can tell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Self

from quizgen.course.dates import CLOCK, LONGEST_TIME, NUMERIC_DATE, readings, why_ambiguous
from quizgen.course.deadline import Deadline

# Spreadsheets count days from this one.
DAY_ZERO = datetime(1899, 12, 30)
_DATE = re.compile(
    r"(?<!\d)(\d{4}\D{1,4}\d\d?\D{1,4}\d\d?|\d\d?([./-]) ?\d\d?\2 ?(\d\d){1,2}"
    r"|\d\d?\W{1,2}[^\W\d]\D{1,20}(\d\d){1,2}|[^\W\d]{3}\W{1,2}\d\d?\D{1,4}\d{4}"
    r"|\d{4} \D{3,20} \d\d?)(?![\d:])"
)
_A_YEAR = timedelta(days=366).total_seconds()


@dataclass(frozen=True)
class Timing:
    """The times at which work may have come in. The default is work that needs no time."""

    # The likeliest first. None stands for no time, which is on time. Empty is "cannot tell".
    times: tuple[datetime | None, ...] = (None,)
    # Why there is not just one, and the way forward.
    doubt: str = ""
    # Canvas gives no time, but says whether the work was late.
    marked_late: bool | None = None
    # The student's own due time.
    extension: datetime | None = None
    # Whether a table's cell for it is empty, so that the row may go on from the one above.
    is_blank: bool = False

    @property
    def time(self) -> datetime | None:
        return self.times[0] if self.times else None

    def settles_the_mark(self, deadline: Deadline) -> bool:
        """Whether the late penalty is the same, whichever time is the true one."""
        if len(self.times) == 1 or not deadline.late:
            return True
        periods = (deadline.periods_late(t, self.marked_late, self.extension) for t in self.times)
        return len(set(map(deadline.penalty, periods))) == 1


def has_a_date(text: str) -> bool:
    return len(text) <= LONGEST_TIME and bool(_DATE.search(text))


def has_a_clock(text: str) -> bool:
    return len(text) <= LONGEST_TIME and bool(re.search(r"\d:\d\d|\d{8}T\d{4}", text))


def is_a_timestamp(text: str) -> bool:
    return has_a_date(text) and bool(CLOCK.search(text))


@dataclass(frozen=True)
class TimeReader:
    """Reads the times of one assignment's submissions."""

    deadline: Deadline
    # Whether 01/02/2026 is in February. None if nobody has said.
    day_first: bool | None = None

    def ordered_as(self, texts: Iterable[str]) -> Self:
        """With the order of day and month that some of these show, if none says otherwise."""
        dates = filter(None, (NUMERIC_DATE.search(text[:LONGEST_TIME]) for text in texts))
        orders = {int(date[1]) > 12 for date in dates if max(int(date[1]), int(date[3])) > 12}
        is_settled = self.day_first is None and len(orders) == 1
        return replace(self, day_first=orders.pop()) if is_settled else self

    def read(self, text: str) -> Timing:
        """From one date and time, in any spelling."""
        if counted := _counted_time(text):
            return Timing((counted,))
        try:
            times = readings(text, self.deadline.zone, self.day_first)
        except ValueError as error:
            return Timing((), f"{error}. Mend it and grade again.")
        # With two digits for the year, 30/09/24 may also have the year first.
        if (date := NUMERIC_DATE.search(text)) and len(date[4]) == 2 and self._is_far(times[0]):
            turned = self.read(text.replace(date[0], f"20{date[1]:0>2}/{date[3]}/{date[4]}", 1))
            if turned.time and not self._is_far(turned.time):
                why = f'In "{text}" the year may come first. Write it out.'
                return Timing((*turned.times, *times), why)
        if len(times) == 1:
            return Timing((times[0],))
        is_order = len({time.date() for time in times}) > 1
        fix = "Give --day-first or --month-first." if is_order else "Mend it and grade again."
        return Timing(tuple(times), f"{why_ambiguous(text, times)}. {fix}")

    def may_be_a_time(self, text: str) -> bool:
        """A bare number is a time only if it falls near the due time."""
        if counted := _counted_time(text):
            return bool(self.deadline.due) and not self._is_far(counted)
        return has_a_date(text) or has_a_clock(text)

    def _is_far(self, time: datetime) -> bool:
        due = self.deadline.time
        return due is not None and abs(self.deadline.instant(time) - due.timestamp()) > _A_YEAR


def _counted_time(text: str) -> datetime | None:
    """A spreadsheet's count of days, or a Unix time in seconds or milliseconds."""
    if re.fullmatch(r"[0-9]{5}[.,][0-9]{1,20}", text):
        seconds = timedelta(float(text.replace(",", "."))).total_seconds()
        return DAY_ZERO + timedelta(seconds=round(seconds))
    if re.fullmatch(r"[12][0-9]{9}([0-9]{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    return None

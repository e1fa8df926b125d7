"""Due times, and what lateness costs."""

import re
from dataclasses import dataclass
from datetime import datetime, tzinfo
from fractions import Fraction
from functools import cached_property
from math import ceil

from dateutil import parser, tz

_POLICY = re.compile(r"(\d{1,3}(?:\.\d{1,4})?) ?%(?: ?(?:per|a|an|each|/) ?(day|hour))?")
_SECONDS = {"day": 86400, "hour": 3600}
_FAR_FUTURE = 1e10
_END_OF_DAY = datetime(2000, 1, 1, 23, 59)


@dataclass(frozen=True)
class Deadline:
    """Each field is as the assignment file has it, or ""."""

    due: str = ""
    timezone: str = ""
    late: str = ""

    @cached_property
    def zone(self) -> tzinfo:
        """The zone of any time that states none, as in an LMS's file names."""
        if self.timezone:
            return zone_named(self.timezone)
        return (read_time(self.due, tz.tzlocal()).tzinfo if self.due else None) or tz.tzlocal()

    @property
    def period(self) -> str:
        """What lateness is counted in."""
        return (self.late and read_policy(self.late)[1]) or "day"

    def instant(self, time: datetime) -> float:
        """Times are stored as they were stated, so that a corrected zone applies to them too."""
        return time.replace(tzinfo=time.tzinfo or self.zone).timestamp()

    def periods_late(self, time: datetime | None, marked_late: bool | None) -> int:
        """Days or hours begun. `marked_late` is the LMS's word, used where there is no time."""
        if not self.due:
            return 0
        if time is None:
            return int(bool(marked_late))
        # Work due at 23:59 is on time until that minute ends.
        due = self.instant(read_time(self.due, self.zone).replace(second=59))
        return max(0, ceil((int(self.instant(time)) - due) / _SECONDS[self.period]))

    def penalty(self, periods: int) -> Fraction:
        """The share of the points earned that is lost."""
        if not self.late or not periods:
            return Fraction(0)
        share, period = read_policy(self.late)
        return min(Fraction(1), share * (periods if period else 1))

    def __str__(self) -> str:
        if not self.due:
            return ""
        due = f"Due {self.due} {self.timezone}".strip()
        return f"{due}. Late work loses {self.late}." if self.late else f"{due}."


def zone_named(name: str) -> tzinfo:
    # A name such as GMT+2 is left out, because its sign is read both ways.
    if re.fullmatch(r"UTC|[A-Za-z_]+(/[A-Za-z_-]+)+", name) and (zone := tz.gettz(name)):
        return zone
    raise ValueError(f'"{name}" is not a time zone. Use a name such as Europe/Berlin or UTC')


def read_policy(text: str) -> tuple[Fraction, str]:
    found = _POLICY.fullmatch(text.strip().lower())
    if not found or Fraction(found[1]) > 100:
        raise ValueError(f'"{text}" is not a late policy. Use 10% per day, 5% per hour or 50%')
    return Fraction(found[1]) / 100, found[2] or ""


class AmbiguousDate(ValueError):
    pass


def read_time(text: str, zone: tzinfo, day_first: bool | None = None) -> datetime:
    """Naive unless it states a zone, by an offset or as `zone` abbreviates itself.

    A date alone means the end of that day. Raises ValueError.
    """
    # dateutil reads GMT+2 as POSIX does, two hours behind; people and forms mean ahead.
    plain = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text.strip()[:100])
    numeric = re.search(r"(?<![\d./-])(\d\d?)[./-](\d\d?)[./-]\d\d", plain)
    if numeric:
        first, second = int(numeric[1]), int(numeric[2])
        if day_first is None and first != second and max(first, second) <= 12:
            raise AmbiguousDate(f'In "{text}" either the day or the month could come first')
    elif not re.search(r"\d{4}", plain):
        raise ValueError(f'"{text}" is not a time, such as 2026-09-21 23:59')

    def zone_of(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return tz.tzoffset(name, offset)
        seasons = (datetime(2026, month, 1, tzinfo=zone).tzname() for month in (1, 7))
        if name and name not in seasons:
            raise ValueError(name)
        return zone if name else None

    default = _END_OF_DAY if not re.search(r"(?i)\d:\d|\d ?[ap]m", plain) else datetime(2000, 1, 1)
    try:
        time = parser.parse(
            plain, default=default, dayfirst=bool(numeric and day_first), tzinfos=zone_of
        )
        if not 0 < time.timestamp() < _FAR_FUTURE:
            raise ValueError(time)
        return time
    except (ValueError, OverflowError):
        raise ValueError(
            f'"{text}" is not a time, such as 2026-09-21 23:59 or 2026-09-21 23:59 -05:00'
        ) from None

"""When work opens and is due, how long it may take, and what lateness costs."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from fractions import Fraction
from functools import cached_property
from math import ceil, inf

from dateutil import tz

from quizgen.course.dates import abbreviations, read_time
from quizgen.words import counted, one_line

_POLICY = re.compile(r"(\d{1,3}(?:\.\d{1,4})?) ?%(?: ?(?:per|a|an|each|/) ?(day|hour))?")
_SECONDS_IN = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds"),
        (60, "m min mins minute minutes"),
        (3600, "h hr hrs hour hours"),
        (86400, "d day days"),
    )
    for word in words.split()
}
_AMOUNT = r"(\d{1,5}(?:[.,]\d{1,3})?) ?([a-z]*)(?: and |, | )?"


@dataclass(frozen=True)
class Deadline:
    """When work is due and what lateness costs, each as the assignment file has it, or ""."""

    due: str = ""
    timezone: str = ""
    late: str = ""
    opens: str = ""
    time_limit: str = ""

    @cached_property
    def zone(self) -> tzinfo:
        """The zone of any time that states none, as in an LMS's file names."""
        if self.timezone:
            return zone_named(self.timezone)
        return (read_time(self.due, tz.tzlocal()).tzinfo if self.due else None) or tz.tzlocal()

    @cached_property
    def policy(self) -> tuple[Fraction, str]:
        """The share that late work loses, and for each "day" or "hour", or "" for once only."""
        if not self.late:
            return Fraction(0), ""
        found = _POLICY.fullmatch(self.late.strip().lower())
        if not found or Fraction(found[1]) > 100:
            raise ValueError(
                f'"{self.late}" is not a late policy. Use 10% per day, 5% per hour or 50%'
            )
        return Fraction(found[1]) / 100, found[2] or ""

    @property
    def period(self) -> str:
        """What lateness is counted in."""
        return self.policy[1] or "day"

    def instant(self, time: datetime) -> float:
        """Times are stored as they were stated, so that a corrected zone applies to them too."""
        return time.replace(tzinfo=time.tzinfo or self.zone).timestamp()

    @cached_property
    def time(self) -> datetime | None:
        """The due time, with its zone. None if there is no deadline."""
        return self.read(self.due) if self.due else None

    @cached_property
    def opening(self) -> datetime | None:
        """The time from which a server shows the questions, with its zone."""
        return self.read(self.opens, date_alone="00:00") if self.opens else None

    @cached_property
    def limit(self) -> timedelta | None:
        return read_duration(self.time_limit) if self.time_limit else None

    def read(self, text: str, date_alone: str = "23:59") -> datetime:
        """A time that the instructor wrote, with its zone. Raises ValueError."""
        time = read_time(text, self.zone, date_alone)
        # Someone in New York who writes EST in September means the time on their clock.
        is_local = not time.tzinfo or time.tzname() in abbreviations(self.zone)
        return time.replace(tzinfo=self.zone) if is_local else time

    def as_stated(self, time: datetime) -> datetime:
        """For storing: without the assignment's zone, so that a corrected zone applies to it."""
        return time.replace(tzinfo=None) if time.tzinfo is self.zone else time

    def clock(self, time: datetime) -> str:
        """A time as messages show it, in the assignment's zone."""
        return f"{datetime.fromtimestamp(self.instant(time), self.zone):%Y-%m-%d %H:%M %Z}".strip()

    def periods_late(
        self, time: datetime | None, marked_late: bool | None, extension: datetime | None = None
    ) -> int:
        """Days or hours begun. `marked_late` is the LMS's word, used where there is no time.

        `extension` is a student's own due time.
        """
        if not self.time:
            return 0
        if time is None:
            return int(bool(marked_late))
        # Work due at 23:59 is on time until that minute ends.
        due = max(self.instant(t.replace(second=59)) for t in (self.time, extension) if t)
        due, handed_in = int(due), int(self.instant(time))
        if handed_in <= due:
            return 0
        if self.period == "hour":
            return ceil((handed_in - due) / 3600)
        # Times in one zone subtract by the clock, so the day of a clock change is one day.
        gap = datetime.fromtimestamp(handed_in, self.zone) - datetime.fromtimestamp(due, self.zone)
        return max(1, ceil(gap / timedelta(days=1)))

    def penalty(self, periods: int) -> Fraction:
        """The share of the points earned that is lost."""
        share, period = self.policy
        return min(Fraction(1), share * (periods if period else min(periods, 1)))

    def worthless_from(self, closes: datetime) -> float:
        """The first instant at which work that is late from `closes` earns nothing, or `inf`."""
        share, period = self.policy
        if share == 1:
            return closes.timestamp()
        if not (share and period) or (periods := ceil(1 / share) - 1) > 10_000:
            return inf
        if period == "hour":
            return closes.timestamp() + 3600 * periods
        return (closes.astimezone(self.zone) + timedelta(days=periods)).timestamp()

    def __str__(self) -> str:
        sentences = [
            self.opens and f"Opens {self.opens} {'' if self.due else self.timezone}",
            self.due and f"Due {self.due} {self.timezone}",
            self.late and f"Late work loses {self.late}",
            self.limit and f"Time limit: {duration_text(self.limit)}",
        ]
        return " ".join(f"{sentence.strip()}." for sentence in sentences if sentence)


@dataclass(frozen=True)
class Terms:
    """One student's times, with any extension and extra time. Each has its zone."""

    opens: datetime | None
    due: datetime | None
    time_limit: timedelta | None

    @property
    def closes(self) -> datetime | None:
        """The first instant that is late. Work due at 23:59 is on time until that minute ends."""
        return self.due and self.due.replace(second=0) + timedelta(minutes=1)


def zone_named(name: str) -> tzinfo:
    # A name such as GMT+2 is left out, because its sign is read both ways.
    if re.fullmatch(r"UTC|[A-Za-z_]+(/[A-Za-z_-]+)+", name) and (zone := tz.gettz(name)):
        return zone
    raise ValueError(f'"{name}" is not a time zone. Use a name such as Europe/Berlin or UTC')


def read_duration(text: str) -> timedelta:
    """As in 50 minutes, 1 h 30 or 1:30. A bare number is minutes. Raises ValueError."""
    plain = re.sub(r"^(\d\d?):([0-5]\d)$", r"\1h\2", one_line(text[:60].lower()))
    plain = re.sub(r"^(\d\d?):([0-5]\d):([0-5]\d)$", r"\1h\2m\3s", plain)
    amounts = [(number, unit or "m") for number, unit in re.findall(_AMOUNT, plain)]
    if not re.sub(_AMOUNT, "", plain) and all(unit in _SECONDS_IN for _, unit in amounts):
        seconds = sum(float(n.replace(",", ".")) * _SECONDS_IN[unit] for n, unit in amounts)
        if 1 <= seconds <= 366 * 86400:
            return timedelta(seconds=round(seconds))
    raise ValueError(f'"{text}" is not a length of time, such as 50 minutes or 1 hour 30 minutes')


def with_extra_time(limit: timedelta, extra: str) -> timedelta:
    """`extra` is a share, as in 25%, or a length of time. Raises ValueError."""
    extra = extra.strip().removeprefix("+")
    if share := re.fullmatch(r"(\d{1,3}(?:\.\d{1,4})?) ?%", extra):
        return limit + timedelta(
            seconds=ceil(int(limit.total_seconds()) * Fraction(share[1]) / 100)
        )
    # 1.5 may be time and a half, and 25 a percentage.
    if re.search("[a-z:]", extra.lower()):
        with suppress(ValueError):
            return limit + read_duration(extra)
    raise ValueError(f'"{extra}" is not an amount of extra time, such as 25% or 15 minutes')


def duration_text(length: timedelta) -> str:
    minutes, seconds = divmod(int(length.total_seconds()), 60)
    amounts = zip((*divmod(minutes, 60), seconds), ("hour", "minute", "second"), strict=True)
    return " ".join(counted(amount, unit) for amount, unit in amounts if amount)

"""Reads dates and times as people, forms and LMSs write them, in any language."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from statistics import mode

from dateutil import tz

from quizgen.words import one_line

LONGEST_TIME = 120
CLOCK = re.compile(
    r"(?<![\d:+-])(?P<hour>\d\d?)(?::| ?h ?|(?<=\s\d)\.|(?<=\s\d\d)\.)(?P<minute>[0-5]\d)"
    r"(?:[:.](?P<second>[0-5]\d)(?:[.,]\d+)?)?(?![\d.]?\d)"
)
# Two numbers and a year, of which either may be the day.
NUMERIC_DATE = re.compile(r"(?<![\d./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d\d|\d{4})(?![\d:])")
_YEAR_FIRST = re.compile(r"(?<![\d+-])\d{4} ?[./年년-] ?(\d\d?) ?[./月월-]")
# Spellings that dateparser does not know. They are replaced in this order.
_RESPELLINGS = {
    r"(?:\b|(?<=\d))a\. ?m\b\.?|\bda (manhã|madrugada)": " AM",
    r"(?:\b|(?<=\d))p\. ?m\b\.?|\bda (tarde|noite)": " PM",
    r"(?<!\w)(klo|kl\.|uhr|à|às)(?!\w)": " ",
    # Clocks with no minutes or no colon: 5 pm, 17h, noon, and 2030-09-24 1403.
    r"(?<![\d:.])(\d\d?) *([ap]m)\b": r"\1:00 \2",
    r"(?<= )(\d\d?) ?h$": r"\1:00",
    r"\bnoon\b": "12:00",
    r"(?<=-\d\d[ T])([01]\d|2[0-3])([0-5]\d)\b": r"\1:\2",
}
# dateparser takes these for winter time all year.
_SEASONAL = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_INDIA_IRELAND_ISRAEL = (5.5, 1, 2)
_ZONE_LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs tr ru uk el ja ko zh"
_FIRST_YEAR, _LAST_YEAR = 1971, 2200


def read_time(text: str, zone: tzinfo, date_alone: str = "23:59") -> datetime:
    """The one time that a person's text means. Raises ValueError."""
    first, *others = readings(text, zone, date_alone=(date_alone,))
    if others:
        raise ValueError(f"{why_ambiguous(text, [first, *others])}. Write 2026-09-21 23:59 -05:00")
    return first


def readings(
    text: str,
    zone: tzinfo,
    day_first: bool | None = None,
    date_alone: tuple[str, ...] = ("23:59", "00:00"),
) -> list[datetime]:
    """Every time that a text may mean, each naive unless it states a zone. Raises ValueError.

    An abbreviation is a fixed offset. `zone` only settles those that several zones use.
    """
    # A Mac stores the ä of März as two characters, in a file's name too.
    plain = one_line(unicodedata.normalize("NFC", text[:LONGEST_TIME]))
    for spelling, known in _RESPELLINGS.items():
        plain = re.sub(spelling, known, plain, flags=re.IGNORECASE)
    if not (clock := CLOCK.search(plain)):
        times = [t for hour in date_alone for t in _read(f"{plain} {hour}", zone, day_first)]
    else:
        # Reading takes a millisecond, so a form's rows share one reading for each hour.
        hour = f"{plain[: clock.start()]}{clock['hour']}:00{plain[clock.end() :]}"
        past = timedelta(minutes=int(clock["minute"]), seconds=int(clock["second"] or 0))
        times = [time + past for time in _read(hour, zone, day_first)]
    # The midnight of a date may be its start or its end.
    if not times or "midnight" in plain.lower():
        raise ValueError(
            f'"{text[:LONGEST_TIME]}" is not a time, such as 2026-09-21 23:59 or '
            "2026-09-21 23:59 -05:00"
        )
    return times


def why_ambiguous(text: str, times: list[datetime]) -> str:
    if len({time.date() for time in times}) > 1:
        return f'In "{text}" either the day or the month could come first'
    if len({time.utcoffset() for time in times}) > 1:
        return f'In "{text}" the time zone could be one of several'
    return f'"{text}" has no time of day'


def abbreviations(zone: tzinfo) -> dict[str, tzinfo]:
    """A zone's own names for its winter and summer time, and their fixed offsets."""
    seasons = (datetime(2026, month, 1, tzinfo=zone) for month in (1, 7))
    return {
        name: timezone(season.utcoffset() or timedelta(), name)
        for season in seasons
        if (name := season.tzname())
    }


def _read(text: str, zone: tzinfo, day_first: bool | None) -> list[datetime]:
    """Whatever follows the clock is taken for the name of a zone."""
    clock = CLOCK.search(text)
    name = re.sub(r"(?i)^ *([ap]m\b)?", "", text[clock.end() :] if clock else "").strip(" ()")
    without_zone = text[: text.rindex(name)].rstrip(" (") if name else text
    zones: list[tzinfo] = []
    if name.isalpha() and name in (own := abbreviations(zone)):
        zones = [own[name]]
    elif name == "IST":
        zones = [timezone(timedelta(hours=hours)) for hours in _INDIA_IRELAND_ISRAEL]
    elif name in _SEASONAL or re.fullmatch(r"[A-Za-z]+(/[A-Za-z_-]+)+", name):
        stated = tz.gettz(name if "/" in name else f"America/{_SEASONAL[name]}")
        zones = [stated] if stated else []
    elif re.fullmatch(r"\D{9,}", name) and (called := _zones_called(name)):
        # A long name goes first, since dateparser would try every language before it gave up.
        zones = list(called)
    elif times := _parsed(text, day_first):
        return list(times)
    elif name:
        zones = list(_zones_called(name))
    times = _parsed(without_zone, day_first) if zones else ()
    return [time.replace(tzinfo=one) for time in times for one in zones]


@lru_cache(maxsize=4096)
def _parsed(text: str, day_first: bool | None) -> tuple[datetime, ...]:
    """One time, or two where the day and the month could change places."""
    if re.match(r"\d{4}-\d\d-\d\d", text):
        # The usual spelling of a due time spares most commands the import below.
        with suppress(ValueError):
            return _in_range([datetime.fromisoformat(text)])
    import dateparser

    def parse(order: str) -> datetime | None:
        settings = {"DATE_ORDER": order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
        return dateparser.parse(text, settings=settings)

    if year_first := _YEAR_FIRST.search(text):
        return _in_range([parse("YMD")] if int(year_first[1]) <= 12 else [])
    if NUMERIC_DATE.search(text) and day_first is None:
        return _in_range([parse("DMY"), parse("MDY")])
    month_first = day_first is False and NUMERIC_DATE.search(text)
    # The month also comes first in "Sep 24, 30".
    month_first = month_first or re.match(r"\D+\d\d?\D+\d\d\b", text)
    return _in_range([parse("MDY" if month_first else "DMY")])


def _in_range(times: list[datetime | None]) -> tuple[datetime, ...]:
    return tuple(dict.fromkeys(t for t in times if t and _FIRST_YEAR <= t.year <= _LAST_YEAR))


@lru_cache(maxsize=64)
def _zones_called(name: str) -> tuple[tzinfo, ...]:
    """The offsets that a name such as "Mitteleuropäische Sommerzeit" or "OEZ" may stand for."""
    from babel.core import Locale, get_global

    offsets = set()
    for language in _ZONE_LANGUAGES.split():
        for region, widths in Locale(language).meta_zones.items():
            spellings = (pair for names in widths.values() for pair in names.items())
            seasons = {season for season, text in spellings if text.casefold() == name.casefold()}
            places = [p for p, r in get_global("meta_zones").items() if r == region and seasons]
            if zones := list(filter(None, map(tz.gettz, places))):
                winter = mode(map(_winter_offset, zones))
                offsets |= {winter} if seasons - {"daylight"} else set()
                offsets |= {winter + timedelta(hours=1)} if seasons - {"standard"} else set()
        if offsets:
            break
    return tuple(map(timezone, sorted(offsets)))


def _winter_offset(zone: tzinfo) -> timedelta:
    return min(season.utcoffset(None) or timedelta() for season in abbreviations(zone).values())

"""What the name that an LMS gives a submitted file says of who uploaded it, and when."""

import re
from dataclasses import dataclass, field, replace

from quizgen.course.assignment import Assignment
from quizgen.course.intake.timing import TimeReader, Timing, has_a_date
from quizgen.course.intake.worksheet import MOODLE, GradingWorksheet
from quizgen.course.roster.students import (
    CANVAS,
    EMAIL,
    LOGIN,
    Directory,
    Person,
    Student,
    name_key,
    normalise,
)

_CANVAS = re.compile(
    r"(?P<name>[^A-Z /]*?|[^/_]*(?=_LATE_))(?P<late>_(?i:late))?_(?P<user>\d+)_"
    r"(?:(?P<receipt>\d+)_|(?=(?:text|link)\.html$))"
)
_ANONYMOUS_CANVAS = re.compile(r"(LATE_)?anon_(LATE_)?((?P<code>[^\W_]{5})_(LATE_)?)?")
# The word before the time is "attempt", translated. The download itself is "gradebook_...".
_BLACKBOARD = re.compile(
    r"(?!gradebook_)(?P<logins>[^/_]*+_[^/]*?)_(?P<word>[^\d_]+)_(?P<time>\d{4}(?:-\d\d){5})(?!\d)"
)
# Each site chooses the fields that follow, and each language spells the time its own way.
_BRIGHTSPACE = re.compile(r"(?=\d{3,}-\d{3,}|.*- .*20\d\d)(?P<user>\d+)-\d+ ?- (?=.+- )")
_BRIGHTSPACE_TIME = re.compile(
    r"(?P<date>.*\d.*?)[ ,]+(?P<before>[上下]午|午[前後]|오[전후])? ?"
    r"(?P<hour>\d\d?)(?:[:_.]| ?h ?)?(?P<minute>[0-5]\d)(?P<after>\D{0,7}?)(\.\w{3,4})?"
)
# Sakai's folders, and any other name that holds a date and a time of day.
_UNKNOWN_LMS = re.compile(
    r"Submission attachment\(s\)|_submissionText\.html|20\d\d([-_.])\d\d\1\d\d[-_ T]\d\d[-_.:]?\d\d"
    r"|20\d\d,? \d\d?[-_.:]?\d\d ?[AaPp][Mm]"
)
# What Moodle calls a student under blind marking, and what people call groups.
_HIDDEN_NAME = re.compile(
    r"(?i)parti?[ec]+ipante?|teilnehmer.{0,3}|deelnemer|delta[gk]\w+|uczestnik|katılımcı"
    r"|участник|учасник|参加者|参与人|참가자"
)
_GROUP_NAME = re.compile(r"(?i)\b(group|groupe|grupp?[eoa]|groep|team|[eé]quip[eo])\b")
_GROUP_WORK = (
    "It is group work, by {}, and quizgen marks each student on their own numbers. Grade a copy "
    "under a plain name, then give the other members their marks with quizgen override."
)
_LONGEST_NAME = 600


@dataclass(frozen=True)
class Origin:
    """What an LMS or a form says of a submission, which its student cannot edit."""

    # One of the four LMSs, "anonymous" for Canvas's anonymous marking, or "form".
    system: str = ""
    # The uploader's id there, such as Canvas's user or Moodle's participant, and their name.
    user: str = ""
    uploader: str = ""
    # The students whom that may be. None is "cannot tell", and empty is nobody on the roster.
    candidates: tuple[Student, ...] | None = None
    timing: Timing = field(default_factory=Timing)
    # Canvas's number for the uploaded file, or the start of its name from Brightspace.
    upload: str = ""
    is_draft: bool = False
    is_called_late: bool = False
    # Why it cannot be graded as it is, and the way forward.
    obstacle: str = ""
    # Who shares it, if it is group work.
    members: tuple[Student, ...] = ()

    @property
    def account(self) -> str:
        """As the store keeps it, such as "canvas:88907". "" if nobody was signed in."""
        return f"{self.system}:{self.user}" if self.user else ""

    @property
    def is_form(self) -> bool:
        """True for a plain file too, since no LMS vouches for either."""
        return self.system == "form"

    @property
    def known_uploaders(self) -> tuple[Student, ...]:
        candidates = self.candidates or ()
        return self.members or (candidates if len(candidates) == 1 else ())

    def confirms(self, student: Student) -> bool:
        return self.candidates == (student,)


@dataclass(frozen=True)
class Origins:
    """Reads the names in the downloads of Canvas, Moodle, Blackboard and Brightspace."""

    directory: Directory
    times: TimeReader
    worksheet: GradingWorksheet | None = None

    def of(self, name: str) -> Origin | None:
        """`name` is a path, with slashes. None if no LMS named it."""
        readers = {
            MOODLE: self._moodle,
            _BLACKBOARD: self._blackboard,
            _BRIGHTSPACE: self._brightspace,
            _ANONYMOUS_CANVAS: self._anonymous_canvas,
            _CANVAS: self._canvas,
        }
        zipped = False
        for piece in name.split("/"):
            found = filter(None, (pattern.match(piece[:_LONGEST_NAME]) for pattern in readers))
            # The student chose the end of the name, so what ends first is the LMS's.
            for match in sorted(found, key=lambda m: m.end()):
                origin = readers[match.re](match)
                is_sure = zipped or origin.candidates or origin.timing.marked_late
                if is_sure or not _may_be_chance(match):
                    return origin
            zipped |= piece.lower().endswith(".zip")
        inside = re.split(r"(?i)\.zip/", name, maxsplit=1)[1:]
        if inside and _UNKNOWN_LMS.search(inside[0]) and not _is_a_table(name):
            why = "Its name looks like an LMS's, but not one whose times quizgen can read."
            return Origin(timing=Timing((), why))
        return None

    def of_form(self, email: str, timing: Timing) -> Origin:
        """For a row of a table. Forms fill in the `email` of whoever is signed in."""
        student = self.directory.aliases.get(normalise(email))
        return Origin("form", email.lower(), "", (student,) if student else None, timing)

    def _canvas(self, match: re.Match[str]) -> Origin:
        user, name = match["user"], match["name"]
        found = tuple(self.directory.having(CANVAS, user)) or self.directory.named(name)
        stranger = () if CANVAS in self.directory.kinds else None
        timing = Timing(marked_late=bool(match["late"]))
        return Origin("canvas", user, name, found or stranger, timing, match["receipt"] or "")

    def _anonymous_canvas(self, match: re.Match[str]) -> Origin:
        timing = Timing(marked_late="LATE" in match[0])
        return Origin("anonymous", match["code"] or "", timing=timing)

    def _moodle(self, match: re.Match[str]) -> Origin:
        name = "" if _HIDDEN_NAME.fullmatch(match["name"]) else match["name"]
        number, named = match["participant"] or "", self.directory.named(name)
        why = "Moodle's zip holds no times. Download the grading worksheet, and give --worksheet."
        origin = Origin("moodle", number, name, named or None, Timing((), why))
        sheet = self.worksheet
        members = sheet.groups.get(name_key(name), ()) if sheet and name else ()
        if not named and (members or not number or _GROUP_NAME.search(name)):
            students = tuple(s for member in members for s in self._students(member))
            return replace(origin, obstacle=_GROUP_WORK.format(name), members=students)
        if not sheet:
            return origin
        row = sheet.participants.get(number)
        students = self._students(row.person) if row else ()
        if not row or (named and students and set(named).isdisjoint(students)):
            why = (
                f"{sheet.path} has no row for this participant, so it is another "
                "assignment's or was filtered. Download this assignment's worksheet."
            )
            return replace(origin, obstacle=why)
        stranger = () if EMAIL in self.directory.kinds and EMAIL in row.person.identifiers else None
        return replace(
            origin,
            uploader=name or row.person.name,
            candidates=students or named or stranger,
            timing=row.timing,
            is_draft=row.is_draft,
            is_called_late=row.is_called_late,
        )

    def _blackboard(self, match: re.Match[str]) -> Origin:
        # The title comes first, and both it and the login may hold underscores.
        pieces = match["logins"].split("_")
        found = self.directory.find_all("_".join(pieces[k:]) for k in range(1, len(pieces)))[:1]
        stranger = () if LOGIN in self.directory.kinds else None
        timing = self.times.read("{}-{}-{} {}:{}:{}".format(*match["time"].split("-")))
        # A login that is not on the roster can be named, but not compared with a student's name.
        uploader = pieces[-1] if stranger == () else ""
        user = found[0].id if found else match["logins"]
        return Origin("blackboard", user, uploader, found or stranger, timing)

    def _brightspace(self, match: re.Match[str]) -> Origin:
        fields = re.split(r" ?- ", match.string[match.end() :])
        # A file's name can hold no slash or colon, so underscores stand for them.
        fields = [re.sub(r"^(\d+)_(\d+)_(?=\d)", r"\1/\2/", text) for text in fields]
        at = next((k for k, text in enumerate(fields) if k and has_a_date(text)), None)
        timing = Timing((), "The time in its name cannot be read.")
        if at and (time := _BRIGHTSPACE_TIME.fullmatch(fields[at])):
            parts = time.groupdict("")
            timing = self.times.read("{date} {before}{hour}:{minute} {after}".format(**parts))
        who = fields[: at or 1]
        words = " ".join(who).replace("(", " ").replace(")", " ").split()
        ids = [word for word in words if re.search(r"\d", word)]
        name = " ".join(word for word in words if word not in ids)
        by_id = self.directory.find_all([*ids, *who])
        named = next(filter(None, map(self.directory.named, [name, *who])), None)
        # The file's own name follows the time, or is in a folder of this name.
        flat = re.match(r"(.*?20\d\d\b.*? - )", match.string[match.end() :])
        start = match[0] + flat[1] if flat else f"{match.string}/"
        return Origin("brightspace", f"{match['user']} {name}", name, by_id or named, timing, start)

    def _students(self, person: Person) -> tuple[Student, ...]:
        found = self.directory.find_all(person.identifiers.values())
        return found or self.directory.named(person.name)


def latest_origins(assignment: Assignment) -> dict[Student, Origin]:
    """Of each student's latest work from an LMS, by which that LMS can give a file back to them."""
    origins, found = Origins(assignment.directory, TimeReader(assignment.plan.deadline)), {}
    for student in assignment.directory.students:
        named = (origins.of(h.source.replace("\\", "/")) for h in assignment.hand_ins(student))
        own = [origin for origin in named if origin and origin.system not in ("", "anonymous")]
        # Work that repeats a plain copy is not recorded again, but its uploader is.
        if not own and (account := assignment.store.uploader(student, "moodle")):
            own = [Origin("moodle", re.sub(r"\D", "", account))]
        if own:
            found[student] = max(reversed(own), key=lambda origin: bool(origin.upload))
    return found


def _may_be_chance(match: re.Match[str]) -> bool:
    """An instructor's own "form_2026_09_21.csv" has the shape of a name from Canvas."""
    if match.re is _BLACKBOARD and match["word"] != "attempt":
        return _is_a_table(match.string) or not match.string.lower().endswith((".txt", ".html"))
    return match.re is _CANVAS


def _is_a_table(name: str) -> bool:
    """Forms put the time of the export in a table's name."""
    return name.lower().endswith((".csv", ".tsv", ".xlsx", ".xls", ".ods"))

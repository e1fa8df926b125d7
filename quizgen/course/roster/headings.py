"""What the headings of rosters, gradebooks and forms mean, and which row holds them."""

import re
from collections.abc import Sequence

from quizgen.course.roster.students import CANVAS, EMAIL, LOGIN, NUMBER, OTHER, squeezed

NAME, FIRST_NAME, LAST_NAME = "name", "first name", "last name"
# A column headed "student" holds names or identifiers, and only its cells tell which.
STUDENT = "student"
# In a list with no header, a second column of identifiers.
ALIAS = "alias"
SECTION = "section"
QUESTION, PART, ANSWER, TIME = "question", "part", "answer", "time"
IDENTIFIERS = (LOGIN, EMAIL, NUMBER, OTHER, CANVAS, ALIAS)

_HEADINGS = {
    LOGIN: "login loginid loginname sisloginid username user userid netid uid unikey"
    " anmeldename benutzername benutzerid nomdutilisateur identifiant"
    " nombredeusuario nomedeusuario nomedeutilizador nomeutente gebruikersnaam"
    " anvandarnamn логин ユーザー名 用户名",
    EMAIL: "email emailaddress mail emailid studentemail emailadresse adressedecourriel"
    " courriel adresseemail adressedemessagerie direcciondecorreo"
    " direcciondecorreoelectronico correo correoelectronico emailadres"
    " indirizzoemail enderecodeemail epostadress adresemail メールアドレス 电子邮件地址",
    NUMBER: "studentid studentnumber studentno studentnr studentidnumber idnumber sisuserid"
    " sisid orgdefinedid sid matriculationnumber matricno matricnumber"
    " matrikelnummer matrikelnr idnummer registrationnumber rollno rollnumber"
    " candidatenumber numerodidentification numerodeid numeroetudiant studentnummer"
    " matricola matricula codiceidentificativo numerodeidentificacao 学号 学籍番号",
    OTHER: "id identifier code papercode",
    STUDENT: "student students",
    NAME: "name names fullname studentname displayname userdisplayname vollstandigername"
    " nomcomplet nombrecompleto nomecompleto volledigenaam naam",
    FIRST_NAME: "firstname first givenname forename vorname prenom nombre voornaam nome fornamn"
    " fornavn etunimi imię имя 名",
    LAST_NAME: "lastname last surname familyname nachname familienname nom nomdefamille"
    " apellido apellidos apelido achternaam cognome sobrenome efternamn etternavn"
    " efternavn sukunimi nazwisko фамилия 姓",
    SECTION: "section sections sectionname group groups groupname tutorial tutorialgroup lab"
    " labsection labgroup recitation discussionsection childcourseid gruppe gruppen groupe"
    " groupes grupo grupos gruppo gruppi groep groepen seccion",
    QUESTION: "question questionid",
    PART: "part partid",
    ANSWER: "answer answers response",
    TIME: "timestamp time submitted submittedat submittedon submissiontime completiontime"
    " submissiondate datesubmitted lastmodifiedtime"
    " lastmodifiedsubmission zeitstempel horodateur"
    " marcatemporal",
}
_ROLES = {squeezed(word): role for role, words in _HEADINGS.items() for word in words.split()}
# No heading looks like this: an email address, or a word with a run of digits.
_IDENTIFIER = re.compile(r"\S+@\S+|\S*\d{3}\S*")
_EMAIL_HEADING = re.compile(
    r"(?i)mail|ad+r|post|paš|corre|courriel|почт|пошт|ταχ|بريد|メール|邮|郵|메일"
)


def role_of(heading: str) -> str:
    """What a column holds, or "" if unknown. A form's "What is your login?" counts as a login."""
    plain = squeezed(heading)
    return _ROLES.get(plain.removeprefix("whatis").removeprefix("enter").removeprefix("your"), "")


def is_form_record(heading: str) -> bool:
    """Whether a form added the column for its own scores and times."""
    pattern = r"^(points|feedback) - |\[(score|feedback)\]$|^(start time|total (points|score))$"
    return bool(re.search(pattern, heading.strip(), re.IGNORECASE))


def known_headings(cells: Sequence[str]) -> int:
    return len(set(map(role_of, cells)) - {""})


def header_position(rows: Sequence[Sequence[str]]) -> int | None:
    """Among the top rows of a table, the first with the most known headings."""
    top = [[cell.strip()[:300] for cell in cells] for cells in rows]
    scores = list(map(known_headings, top))
    if any(scores):
        best = scores.index(max(scores))
        if scores[best] > 1 or not _is_a_student(top, best):
            return best
    # Headings in another language stand just above the first email address.
    first = next((k for k, cells in enumerate(top) if "@" in "".join(cells)), 0)
    return first - 1 if first and _heads_emails(top[first - 1], top[first]) else None


def _heads_emails(above: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether the row above is a header, and not a title or a student with no email address."""
    if len(above) < len(cells) or len(cells) == 1:
        return False
    emails = [k for k, cell in enumerate(cells) if "@" in cell]
    ids = [k for k, cell in enumerate(cells) if _IDENTIFIER.fullmatch(cell)]
    in_words = all(above[k] and not re.search(r"\d", above[k]) for k in ids)
    return in_words and (len(ids) > len(emails) or bool(_EMAIL_HEADING.search(above[emails[0]])))


def _is_a_student(top: list[list[str]], position: int) -> bool:
    """Whether a row with one known heading only lists someone who is called, say, Sid."""
    row, below = top[position], top[position + 1 :]
    others = below or top[:position]
    for column, cell in enumerate(row):
        rest = [cells[column] for cells in others if column < len(cells)]
        if _IDENTIFIER.fullmatch(cell) and rest and all(map(_IDENTIFIER.fullmatch, rest[:3])):
            return True
        if cell.lower() == "sid" and rest and not re.search(r"\d", "".join(rest)):
            return True
    above = top[position - 1] if position else []
    return len(above) == len(row) and bool(re.fullmatch(r"[a-z\d]\S*", above[0]))

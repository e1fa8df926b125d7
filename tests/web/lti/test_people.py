from quizgen.web.lti.records import LmsAccount, Platform

LEARNER = ["http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"]


def roster(site):
    with site.open() as quiz:
        return {student.id: student.name for student in quiz.students}


def waiting(site):
    """What each waiting person's field is filled in with."""
    return {one["name"]: one["value"] for one in site.page().select("input[list=roster]")}


def test_a_newcomer_is_enrolled_at_first_launch_and_known_by_the_lms_id_after_it(linked):
    assert linked.who(linked.Visit("u3", "Nia <b>Novak", "nia")) == "nia"
    assert linked.who(linked.Visit("u3", "Ben Brown", "ben")) == "nia"
    assert roster(linked) == {"ana": "Ana Álvarez", "ben": "Ben Brown", "nia": "Nia <b>Novak"}
    assert "Nia <b>Novak" in linked.text()


def test_a_launch_opens_no_paper_whose_student_is_in_doubt(linked):
    linked.launch(linked.ana())
    linked.issue(roster="login,name\nana,Zoe Sample\n", name="exam")
    refusal = linked.launch(linked.ana(custom={"assignment": "exam"}))
    assert "Another student on this assignment" in refusal.text
    assert [student.name for student in linked.course.assignment("exam").students] == ["Zoe Sample"]


def test_a_doubtful_account_waits_until_staff_say_who_it_is(linked):
    renamed = linked.Visit("u2", "Ben Brown", "bbrown")
    assert "must confirm who you are" in linked.launch(renamed).text
    assert linked.who(renamed) is None and len(roster(linked)) == 2
    assert list(waiting(linked).values()) == ["ben"]
    linked.post("/people", **waiting(linked))
    assert linked.who(renamed) == "ben" and not waiting(linked)


def test_staff_can_say_that_a_namesake_is_someone_else(linked):
    namesake = linked.Visit("u7", "Ben Brown", "bbrown")
    linked.launch(namesake)
    linked.post("/people", new=next(iter(waiting(linked))), **waiting(linked))
    assert linked.who(namesake) == "bbrown"
    assert linked.who(linked.ben()) == "ben"
    assert list(roster(linked)) == ["ana", "ben", "bbrown"]


def test_a_wrong_match_is_undone_with_its_sign_in_and_its_mark(linked, lms):
    linked.launch(linked.Visit("u8", "Ana Álvarez", "ana"), wrong := linked.browser())
    linked.hand_in("ana")
    linked.send()
    assert linked.who(linked.ana()) is None
    [field] = waiting(linked)
    assert "Undo that match first" in linked.post("/people", **{field: "ana"}).text
    linked.post("/people/undo", student=linked.page().select_one("[name=student]")["value"])
    linked.post("/people", **{field: "ana@example.edu"})
    linked.send()
    assert wrong.get("/you").status_code == 401
    assert (lms.percent("u8"), lms.percent("u1")) == (None, 100)


def test_a_teacher_who_tries_the_student_role_is_not_enrolled(linked):
    linked.launch(linked.teacher())
    assert linked.who(linked.Visit("t1", "Tess Teacher", "tess")) is None
    linked.launch(linked.teacher())
    assert len(roster(linked)) == 2 and not waiting(linked)


def test_a_launch_settles_what_the_class_list_left_in_doubt(linked, lms):
    lms.members = [
        {"user_id": "u2", "roles": LEARNER, "name": "Benny Brown", "email": "ben@example.edu"}
    ]
    linked.send()
    assert list(waiting(linked).values()) == ["ben"]
    assert linked.who(linked.Visit("u2", "Benny Brown", "ben")) == "ben" and not waiting(linked)


def test_the_class_list_brings_marks_to_those_who_never_launch(linked, lms):
    lms.members = [
        {"user_id": "u1", "roles": LEARNER, "name": "Ana Álvarez", "email": "ana@example.edu"},
        {"user_id": "u2", "roles": LEARNER, "name": "Ben Brown", "lis_person_sourcedid": 4102},
        {"user_id": "u6", "roles": LEARNER, "name": "Ben Brown", "email": "ben@example.edu"},
        {"user_id": "u3", "roles": LEARNER, "name": "Nia Novak", "email": None},
    ]
    linked.launch(linked.teacher())
    linked.hand_in("ana")
    linked.hand_in("ben")
    linked.send()
    linked.send()
    assert [score["userId"] for score in lms.accepted] == ["u1"]
    assert len(waiting(linked)) == 2 and len(roster(linked)) == 2
    assert "1 waiting. No account in the LMS is matched to them.ben" in linked.text()


def test_a_later_roster_is_not_matched_to_a_number_that_was_typed_in_moodle(linked, monkeypatch):
    monkeypatch.setattr(Platform, "is_moodle", True)
    claims = {"https://purl.imsglobal.org/spec/lti/claim/lis": {"person_sourcedid": "4109"}}
    assert linked.who(linked.Visit("u3", "Nia Novak", "nia", claims=claims)) == "nia"
    assert linked.course.store.get(LmsAccount, user="u3").identifiers["number"] == "4109"
    linked.issue(roster="student number,name\n4109,Zoe Sample\n", name="exam")
    exam = linked.course.assignment("exam")
    assert linked.course.account_of(exam.student("4109"), exam).id == "4109"


def test_a_teacher_who_leaves_the_class_list_is_signed_out(linked, lms):
    linked.launch(linked.teacher(), teacher := linked.browser())
    for status, reply in [("Active", 200), ("Inactive", 401)]:
        lms.members = [{"user_id": "t1", "roles": list(linked.teacher().roles), "status": status}]
        linked.post("/retry")
        linked.send()
        assert teacher.get("/lti").status_code == reply


def test_staff_from_an_lms_must_launch_again_the_next_day(linked, wait):
    linked.launch(linked.teacher(), teacher := linked.browser())
    linked.launch(linked.ana(), ana := linked.browser())
    wait(13 * 3600)
    assert [one.get("/you").status_code for one in (teacher, ana, linked.staff)] == [401, 200, 200]

from quizgen.render.characters import printable


def test_printable_keeps_lines_and_marks_the_rest() -> None:
    assert printable("é\r\n\t\r\x9b\u202e\udcff") == "é\n\t" + "\ufffd" * 4

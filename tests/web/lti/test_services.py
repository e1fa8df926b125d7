import pytest

from quizgen.web.lti.services import LmsError, secure_url


@pytest.mark.parametrize("url", ["https://lms.example/a", "http://localhost:1", "http://[::1]/"])
def test_an_lms_is_reached_by_https_or_on_this_computer(url):
    assert secure_url(url) == url


@pytest.mark.parametrize(
    "url", ["http://lms.example", "https://a@lms.example", "https://lms.example:x", "https://", ""]
)
def test_any_other_address_is_refused(url):
    with pytest.raises(LmsError, match="starts with https://"):
        secure_url(url)

"""An LMS made of lti1p3platform, and a course that it launches. Both are served on loopback."""

import json
import logging
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from html import escape
from urllib.parse import parse_qsl, urlencode, urlsplit

import flask
import pytest
from bs4 import BeautifulSoup
from cryptography.hazmat.primitives import serialization
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService
from pylti1p3.dynamic_registration import generate_key_pair
from werkzeug.serving import make_server

from quizgen.course.assignment import open_assignment
from quizgen.course.grading import grade
from quizgen.course.issuing import issue
from quizgen.web import links, lock
from quizgen.web.access import link_path
from quizgen.web.app import create_app
from quizgen.web.course import Course
from quizgen.web.lti import passback
from quizgen.web.lti.records import LmsCourse

ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
TEMPLATE = """
title: The next number
draw: {k: "integer(1000, 9000)"}
question: Take $k = <<k>>$.
parts:
  next: {ask: The next number, answer: k + 1, points: 6}
  half: {ask: Half of it, answer: k/2, points: 4}
"""
ROSTER = """login,name,student number,email
ana,Ana Álvarez,4101,ana@example.edu
ben,Ben Brown,4102,ben@example.edu
"""


@cache
def key_pair(name):
    return generate_key_pair(2048)


@cache
def loaded_key(name):
    """Loading a PEM takes fifty times as long as signing with it."""
    return serialization.load_pem_private_key(key_pair(name)[0].encode(), None)


@contextmanager
def served(make_app, host="127.0.0.1"):
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, None, threaded=True)
    server.app = make_app(f"http://{host}:{server.port}")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()


class Signer(Registration):
    key = "lms"

    def get_platform_private_key(self):
        return loaded_key(self.key)

    def get_kid(self):
        return self.get_jwks()[0]["kid"]


class Incoming(Request):
    def build_metadata(self, request):
        return request


class Message(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Gradebook(AssignmentsGradesService):
    find_lineitems = find_lineitem = create_lineitem = None
    update_lineitem = delete_lineitem = get_results = None

    def update_score(self, line_item_id, score):
        """Like Moodle, it compares whole seconds and refuses a tie."""
        lms, place = self.platform_config, (line_item_id, score["userId"])
        before, now = (
            int(datetime.fromisoformat(one["timestamp"]).timestamp()) if one else 0
            for one in (lms.cells.get(place), score)
        )
        if now <= before:
            return UpdateScoreStatus.OLD_TIMESTAMP
        lms.cells[place] = score
        lms.accepted.append(score)
        return UpdateScoreStatus.SUCCESS


class ClassList(NamesRoleProvisioningService):
    def get_member_data_page(self):
        return {"content": self.platform_config.members, "has_next": False}

    def get_context_by_id(self):
        return Context("ours", "STAT 1", "Likelihood")


@dataclass
class Visit:
    """Someone in the LMS, and the link that they click."""

    user: str
    name: str = ""
    login: str = ""
    roles: tuple = (ROLE + "Learner",)
    context: str = "ours"
    custom: dict = field(default_factory=lambda: {"assignment": "quiz"})
    claims: dict = field(default_factory=dict)
    choosing: bool = False
    lifetime: int = 60


class Lms(LTI1P3PlatformConfAbstract):
    get_registration_by_params = None

    def init_platform_config(self):
        self.signer = self._registration = Signer().set_client_id("tool-1")
        self.signer.set_deployment_id("1").set_platform_public_key(key_pair("lms")[1])
        self.visits, self.members, self.paths, self.cells, self.accepted = [], [], [], {}, []
        self.items, self.tool, self.configuration = [], None, {}
        # Is called with each score. What it returns is the reply, in place of taking the score.
        self.on_score = lambda score: None

    def take_any_token(self):
        """For tests that move the clock on, after which a real token would be from the future."""
        self.get_access_token = lambda _: {"access_token": "any", "expires_in": 3600}
        self.validate_token = lambda *_: True

    def percent(self, user, column="quiz-ours"):
        score = self.cells.get((column, user), {})
        if score.get("gradingProgress") != "FullyGraded":
            return None
        return 100 * score["scoreGiven"] / score["scoreMaximum"]

    def login_url(self, visit):
        self.visits.append(visit)
        page = "choose" if visit.choosing else "launch"
        return f"{self.tool_url}/login?" + urlencode(
            {
                "iss": self.url,
                "client_id": "tool-1",
                "login_hint": visit.user,
                "lti_message_hint": len(self.visits) - 1,
                "target_link_uri": f"{self.tool_url}/{page}",
            }
        )

    def answer(self, query):
        """The fields that the browser is to post to the tool."""
        visit = self.visits[int(query["lti_message_hint"])]
        message = Message(Incoming({"get_data": query}), self)
        message.set_user_data(visit.user, list(visit.roles), visit.name, None, visit.login)
        message.set_launch_context_claim(visit.context, context_title=f"Course {visit.context}")
        message.set_id_token_expiration(visit.lifetime).set_resource_link_claim("link-1")
        message.set_custom_parameters_claim(visit.custom)
        column = f"{self.url}/columns/{visit.custom.get('assignment')}-{visit.context}?type=1"
        message.set_ags(f"{self.url}/columns", column).set_nrps(f"{self.url}/members")
        if visit.choosing:
            message.set_dl(f"{self.url}/chosen", extra_data="kept")
        message.set_extra_claims(visit.claims)
        return message.lti_launch()

    def app(self, url):
        self.url, app, request = url, flask.Flask("lms"), flask.request
        self.signer.set_iss(url)
        app.before_request(lambda: self.paths.append(request.path))
        app.get("/keys", endpoint="keys")(self.get_jwks)
        app.post("/moved", endpoint="moved")(lambda: flask.redirect("/register", 307))
        app.post("/token", endpoint="token")(lambda: self.get_access_token(request.form))

        def incoming():
            fields = {"method": request.method, "headers": request.headers, "get_data": {}}
            return Incoming(fields | {"json": request.get_json(silent=True)})

        @app.get("/configuration")
        def configuration():
            # Canvas asks for the token here too.
            assert request.headers["Authorization"] == "Bearer leave"
            return {
                "issuer": url,
                "authorization_endpoint": f"{url}/auth",
                "token_endpoint": f"{url}/token",
                "jwks_uri": f"{url}/keys",
                "registration_endpoint": f"{url}/register",
            } | self.configuration

        @app.post("/register")
        def register():
            assert request.headers["Authorization"] == "Bearer leave"
            self.tool = request.json
            self.signer.set_tool_key_set_url(self.tool["jwks_uri"])
            self.signer.set_launch_url(self.tool["redirect_uris"][0])
            self.signer.set_deeplink_launch_url(f"{self.tool_url}/choose")
            return self.tool | {"client_id": "tool-1"}

        @app.get("/frame")
        def frame():
            return f'<iframe src="{escape(request.args["src"])}" width=900 height=700></iframe>'

        @app.get("/auth")
        def auth():
            fields = self.answer(request.args.to_dict())
            action = fields.pop("launch_url")
            inputs = "".join(f'<input name={k} value="{escape(v)}">' for k, v in fields.items())
            script = "<script>document.forms[0].submit()</script>"
            return f'<form method=post action="{action}">{inputs}</form>{script}'

        @app.post("/chosen")
        def chosen():
            self.items += self.validate_deeplinking_resp(request.form)
            return "Added to the course"

        @app.post("/columns/<column>/scores")
        def scores(column):
            assert request.args["type"] == "1"
            if reply := self.on_score(request.json):
                return reply
            service = Gradebook(incoming(), self, f"{url}/columns")
            reply = service.handle_resp(service.handle_update_score, line_item_id=column)
            return "" if reply.code < 300 else reply.message, reply.code

        @app.get("/members")
        def members():
            return ClassList(incoming(), self, f"{url}/members").handle_get_members().result

        return app


class Site:
    """A served course, with a quiz of 10 points, and its instructor."""

    Visit = Visit

    def __init__(self, folder, lms):
        self.folder, self.lms = folder, lms

    def start(self, url):
        self.url, self.lms.tool_url = url, f"{url}/lti"
        self.course = Course(self.folder, url)
        self.app = create_app(self.course)
        self.staff = self.browser()
        account = links.staff_account(self.course, "Instructor")
        self.staff_link = link_path(self.course, account)
        self.staff.get(self.staff_link)
        self.passback = passback.Passback(self.course)
        return self.app

    def browser(self):
        self.app.config["SERVER_NAME"] = urlsplit(self.url).netloc
        return self.app.test_client()

    def issue(self, settings="feedback: immediate", roster=ROSTER, name="quiz"):
        inputs = self.folder.parent
        (inputs / "quiz.yaml").write_text(f"title: Quiz 1\n{settings}\nquestions: [next]", "utf-8")
        (inputs / "roster.csv").write_text(roster, "utf-8")
        issue(
            inputs / "quiz.yaml",
            self.folder / name,
            roster=inputs / "roster.csv",
            bank=inputs / "bank",
        )

    def open(self):
        """As a command would, beside the server."""
        return open_assignment(self.folder / "quiz")

    def hand_in(self, student, **wrong):
        path = self.folder.parent / "answers.csv"
        with self.open() as quiz:
            k = int(quiz.paper(student).items[0].problem.values["k"])
            answers = {"next": k + 1, "half": f"{k}/2"} | wrong
            rows = f"student,next.next,next.half\n{student},{answers['next']},{answers['half']}\n"
            path.write_text(rows, "utf-8")
            grade(quiz, [path])

    def page(self):
        return BeautifulSoup(self.staff.get("/lti").text, "html.parser")

    def text(self):
        return " ".join(self.page().main.get_text().split())

    def post(self, path, **fields):
        token = self.page().select_one("[name=csrf]")["value"]
        return self.staff.post(f"/lti{path}", data=fields | {"csrf": token})

    def invite(self, address=None):
        self.post("/invite", origin=address or self.lms.url)
        return self.page().select(".invitation")[-1].text

    def register(self, invitation):
        query = {"openid_configuration": f"{self.lms.url}/configuration"}
        return self.browser().get(invitation, query_string=query | {"registration_token": "leave"})

    def approve(self, title="Course ours"):
        self.post(f"/courses/{self.course.store.get(LmsCourse, title=title).id}", approve="")

    def begin(self, visit, browser):
        """As far as the LMS's signed answer."""
        reply = browser.get(self.lms.login_url(visit))
        if reply.location.startswith("/lti/login"):
            reply = browser.get(reply.location)
        assert reply.location.startswith(f"{self.lms.url}/auth?")
        return self.lms.answer(dict(parse_qsl(urlsplit(reply.location).query)))

    def launch(self, visit, browser=None):
        browser = browser or self.browser()
        fields = self.begin(visit, browser)
        return browser.post("/lti/launch", data=fields, follow_redirects=True)

    def who(self, visit):
        """The id under which a launch signs someone in, or None."""
        self.launch(visit, browser := self.browser())
        text = " ".join(browser.get("/you").text.split())
        return text.partition("signed in as ")[2].partition(". Sign")[0] or None

    def send(self, task=None):
        with lock.holding():
            (task or self.passback)()

    def new_process(self):
        """The background task of another worker, or of the server after a restart."""
        return passback.Passback(Course(self.folder, self.url, self.course.bank))

    @staticmethod
    def teacher(**changes):
        return Visit("t1", "Tess Teacher", "tess", (ROLE + "Instructor",), **changes)

    @staticmethod
    def ana(**changes):
        return Visit("u1", "Ana Álvarez", "ana", **changes)

    @staticmethod
    def ben(**changes):
        return Visit("u2", "Ben Brown", "ben", **changes)


@pytest.fixture
def lms():
    lms = Lms()
    with served(lms.app):
        yield lms


@pytest.fixture
def site(tmp_path, write_bank, lms, monkeypatch):
    """It is at localhost and the LMS at 127.0.0.1, which a browser takes for two sites."""
    monkeypatch.setattr(passback, "_REST_FACTOR", 0)
    write_bank({"next": TEMPLATE})
    (tmp_path / "course").mkdir()
    site = Site(tmp_path / "course", lms)
    with served(site.start, "localhost"), site.course:
        site.course.store.set_setting("key_pair", json.dumps(key_pair("tool")))
        yield site


@pytest.fixture
def linked(site):
    """The quiz is issued, the LMS registered, and its course "ours" approved."""
    site.issue()
    site.register(site.invite())
    site.launch(site.teacher())
    site.approve()
    return site

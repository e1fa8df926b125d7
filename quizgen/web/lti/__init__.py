"""LTI 1.3: an LMS opens assignments and practice, and gets the marks. See docs/lti.md.

The application registers `BLUEPRINTS`, and runs `Passback` in the background.
"""

from quizgen.web.lti import deep_linking, launches, overview, registration
from quizgen.web.lti.passback import Passback

BLUEPRINTS = [module.blueprint for module in (registration, launches, deep_linking, overview)]
__all__ = ["BLUEPRINTS", "Passback"]

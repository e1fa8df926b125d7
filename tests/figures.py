from quizgen.embedded.figure import Figure
from quizgen.embedded.uris import PLOT, media_type_of, uris_in


def figures_in(markdown):
    return [Figure.from_uri(uri) for uri in uris_in(markdown) if media_type_of(uri) == PLOT]

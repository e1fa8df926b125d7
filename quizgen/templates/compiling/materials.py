"""Compiles a template's materials, and checks the data that it samples and hands out."""

import re
from collections.abc import Mapping

from graders.syntax import Name
from quizgen.embedded.uris import is_file_name
from quizgen.errors import QuizgenError
from quizgen.templates.compiling.compiler import Compiler
from quizgen.templates.compiling.figures import compile_figure, compile_plot
from quizgen.templates.compiling.linked_files import is_shown_later, linked_files
from quizgen.templates.materials.bank_files import BankFiles, said_of, text_in
from quizgen.templates.materials.compiled import Levels, Materials, Population
from quizgen.templates.materials.population import MOST_LEVELS, folded, read_columns
from quizgen.templates.materials.records import MAX_ROWS
from quizgen.templates.model import Expression
from quizgen.templates.records import TemplateRecord

_LARGEST_SAMPLED = 10**7
# pandas reads these as missing values, whether they are in quotes or not.
_READ_AS_MISSING = {"", "NA", "N/A", "n/a", "NaN", "nan", "None", "NULL", "null"}
_LIKE_A_FORMULA = re.compile(r"[=+@#-]")


def compile_materials(record: TemplateRecord, compiler: Compiler, files: BankFiles) -> Materials:
    """Call this once `compiler` has met the template's texts."""
    population, levels = _population(record, compiler.at("sample"), files)
    levels = {**record.levels, **levels}
    compiler.check_declared(record.levels, "levels")
    for name, labels in record.levels.items():
        if not len(set(labels.values())) == len(labels) <= MOST_LEVELS:
            compiler.fault(f"A factor has up to {MOST_LEVELS} different labels.", "levels", name)
    data = {name: _data_file(name, record, compiler, levels) for name in record.data}
    targets, linked = linked_files(compiler, record.data, files)
    figures = {n: compile_figure(f, compiler.at("figures", n)) for n, f in record.figures.items()}
    plots = [compile_plot(plot, compiler.at("plots", k)) for k, plot in enumerate(record.plots)]
    return Materials(data, levels, population, figures, plots, targets, linked)


def _population(
    record: TemplateRecord, at: Compiler, files: BankFiles
) -> tuple[Population | None, dict[str, Levels]]:
    if not (sample := record.sample):
        return None, {}
    for name in sample.columns:
        if not re.fullmatch(r"[A-Za-z]\w*", name):
            advice = f'Give it a name, as in columns: {{x: "{name}"}}.'
            at.fault(f'"{name}" is only a heading. {advice}', "columns")
        elif name in (*record.draw, *record.steps, *record.variables):
            at.fault(f'"{name}" is already a name in this template.', "columns")
        else:
            at.check_new_names([name], "columns")
    try:
        if not sample.source.lower().endswith((".csv", ".tsv", ".txt")):
            raise QuizgenError("is not a CSV file. Save it as one")
        text = text_in(files.read(sample.source, _LARGEST_SAMPLED))
        columns, levels = read_columns(text, sample.columns, record.levels)
        available = len(next(iter(columns.values())))
        if (size := sample.rows or available) > (most := min(available, MAX_ROWS)):
            raise QuizgenError(f"has {available:,} complete rows. Set rows to at most {most:,}")
    except QuizgenError as error:
        at.fault(said_of(sample.source, error), "from")
        return None, {}
    return Population(columns, size, at.place()), levels


def _data_file(
    name: str, record: TemplateRecord, compiler: Compiler, levels: Mapping[str, Levels]
) -> dict[str, Expression]:
    at = compiler.at("data", name)
    if not (is_file_name(name) and name.lower().endswith(".csv")):
        at.fault(f'"{name}" cannot name a data file. Use one such as visits.csv.')
    if [other.lower() for other in record.data].count(name.lower()) > 1:
        at.fault(f"Two data files are called {name}, apart from capitals.")
    if not (columns := at.named(record.data[name])):
        at.fault(f"{name} needs a list of columns.")
    for heading, column in columns.items():
        if not re.fullmatch(r"[^\W\d_][\w.]*", heading):
            advice = "Give it a heading of letters, digits and _, as in {log_dose: log(dose)}."
            at.fault(f'R would rename the column "{heading}". {advice}', heading)
        if not isinstance(column.tree, Name) or (factor := column.tree.name) not in levels:
            continue
        for label in levels[factor].values():
            if label in _READ_AS_MISSING or _LIKE_A_FORMULA.match(label) or not label.isprintable():
                reason = "pandas or Excel would not read it as text"
                compiler.fault(f'Change the label "{label}": {reason}.', "levels", factor)
        reference = _unusual_reference(factor, levels[factor], record)
        asked = (text for route, text in compiler.prose.items() if not is_shown_later(route))
        if reference.casefold() not in " ".join(asked).casefold():
            at.fault(
                f'R would not take "{reference}" as the reference level of {heading}, since it is '
                "not first in alphabetical order. Name it in the question."
            )
    return columns


def _unusual_reference(factor: str, levels: Levels, record: TemplateRecord) -> str:
    """The level that a design leaves out, if students' programs will leave out another."""
    for design in (step for step in record.steps.values() if "columns(" in step):
        codes = re.findall(rf"\b{re.escape(factor)}\s*==?\s*(\d+)", design)
        left = [label for code, label in levels.items() if str(code) not in codes]
        if codes and len(left) == 1 and left[0] != min(levels.values(), key=folded):
            return left[0]
    return ""

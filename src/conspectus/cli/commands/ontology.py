"""`conspectus ontology`: extract a field's ontology from a wiki's categories."""

import re
import sys
from collections import Counter
from typing import TYPE_CHECKING

import click

from conspectus import files
from conspectus.cli import outputs as writing
from conspectus.cli import plans, terminal

if TYPE_CHECKING:
    from conspectus.api.ontology import Ontology, OntologySession, Question

STRATEGIES = ("margin", "frontier", "latest", "first-mistake", "random")
REPLIES = {"y": True, "yes": True, "n": False, "no": False, "s": None, "skip": None}
POSITIVE = click.IntRange(1)


@click.command("ontology", context_settings={"show_default": True})
@click.argument("root")
@click.option(
    "--knowledge", required=True, metavar="PACK|wikipedia", help="A pack; or wikipedia, or the address of a wiki's API."
)
@writing.option((".ttl", ".csv", ".html", ".pack"))
@click.option("--format", "format_", type=click.Choice(["owl", "skos"], False), help="Of .ttl files, or what to print.")
@click.option("--ask", is_flag=True, help="Put yes-or-no questions first, and learn the field from the answers.")
@click.option("--answers", metavar="FILE", help="Replay this CSV file. --ask adds to it, by default ROOT-answers.csv.")
@click.option("--questions", type=POSITIVE, default=40, help="The most questions that --ask puts.")
@click.option("--strategy", type=click.Choice(STRATEGIES, False), default="margin", help="How --ask chooses them.")
@click.option("--max-depth", type=POSITIVE, default=9, help="The most steps down from the root.")
@click.option("--max-categories", type=POSITIVE, default=50_000, help="The most categories to keep.")
@click.option("--max-requests", type=POSITIVE, default=100, help="The most requests to a live wiki.")
def command(
    root: str,
    knowledge: str,
    outputs: tuple[str, ...],
    format_: str | None,
    ask: bool,
    answers: str | None,
    questions: int,
    strategy: str,
    **limits: int,
) -> None:
    """Extract the ontology of the field below the category ROOT: its classes, its individuals and their links.

    Example:  conspectus ontology Computing --knowledge enwiki.pack -o computing.ttl -o computing.html
    """
    from conspectus.api.ontology import OntologySession, build_ontology

    if format_ and outputs and not any(map(_is_turtle, outputs)):
        raise click.UsageError(f"--format {format_} is written as Turtle. Give -o a name that ends in .ttl.")
    if ask:
        answers = answers or _answers_file(root)
        with OntologySession(root, knowledge, answers=answers, strategy=strategy, **limits) as session:
            _teach(session, questions, answers)
            ontology = session.ontology()
    else:
        ontology = build_ontology(root, knowledge, answers=answers, **limits)
    _write(ontology, outputs, format_)


def plan(given: plans.Given) -> files.Plan:
    """With --ask, the answers are written too."""
    if not given["ask"]:
        return plans.usual(given)
    return plans.usual({**given, "answers": None, "output": given["answers"] or _answers_file(given["root"])})


def _answers_file(root: str) -> str:
    return "-".join([*re.findall(r"\w+", root.lower())[:8], "answers.csv"])


def _is_turtle(path: str) -> bool:
    return path.lower().endswith(".ttl")


def _teach(session: "OntologySession", most: int, file: str) -> None:
    earlier = f", which holds {len(session.answers)} already" if session.answers else ""
    terminal.note(f"Answers are saved in {file}{earlier}.")
    asked: list[Question] = []
    again = None
    while len(asked) < most and (question := again or session.next_question()):
        terminal.note(_wording(question, session.root, f"{len(asked) + 1} of {most}"))
        again, reply = None, _reply()
        if reply == "q":
            return
        if reply == "b":
            again = asked.pop() if asked else question
            continue
        session.answer(question.category, REPLIES[reply])
        asked.append(question)
        if session.settled:
            terminal.note("The model has foreseen your latest answers, so there are no more questions.")
            return


def _wording(question: "Question", root: str, number: str) -> str:
    holds = f"\n  Holds:  {'; '.join(question.examples)}" if question.examples else ""
    return (
        f"\n({number}) Does “{question.category}” belong to {root}?\n  Under:  {' > '.join(question.path[:-1])}{holds}"
    )


def _reply() -> str:
    """Return one of the `REPLIES`, "b" to go back or "q" to stop, which the end of the input does too."""
    while True:
        click.echo("  [y]es, [n]o, [s]kip, [b]ack, or [q]uit and write the result: ", err=True, nl=False)
        reply = (sys.stdin.readline() or "q").strip().lower()
        if reply in REPLIES:
            return reply
        if reply in ("b", "back", "q", "quit"):
            return reply[0]


def _write(ontology: "Ontology", outputs: tuple[str, ...], format_: str | None) -> None:
    from conspectus.export.ontology.table import rows

    for path in outputs:
        ontology.save(path, format=format_ if _is_turtle(path) else None)
    if format_ and not outputs:
        click.echo(ontology.render(format_), nl=False)
    elif not outputs:
        shown = [row for row in rows(ontology) if row["depth"] <= 1 or not sys.stdout.isatty()]
        writing.write_lines(shown, (), lambda row: {name: row[name] for name in ("name", "kind", "relation", "parent")})
    kinds = Counter(entity.kind for entity in ontology.entities)
    counts = f"{kinds['class']:,} classes, {kinds['individual']:,} individuals and {len(ontology.links):,} links"
    ending = f"Wrote {', '.join(outputs)}." if outputs else "To browse them all, add -o FILE.html."
    terminal.note(f"{ontology.root} has {counts}; {len(ontology.rejections):,} categories were left out. {ending}")

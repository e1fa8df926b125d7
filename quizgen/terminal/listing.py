"""A bank's templates, as a list in the terminal."""

from rich.text import Text

from quizgen.bank import Bank
from quizgen.render.characters import printable
from quizgen.terminal.text import make_console


def show_bank(bank: Bank) -> None:
    console = make_console()
    width = max(map(len, bank))
    for topic, ids in bank.by_topic().items():
        console.print(printable(f"{bank.topic(topic).title} ({topic})"), style="bold")
        for template_id in ids:
            name = Text(f"  {printable(template_id):{width}}  ")
            console.print(name + Text(printable(bank.heading(template_id).title)), soft_wrap=True)
        console.print()
    console.print("Practise with: quizgen practice [TOPIC or ID]", style="dim")

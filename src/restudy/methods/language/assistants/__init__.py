"""One assistant in front of many: it picks whom to ask, and gives the best answer or admits that it has none.

>>> society = Society(simulate_towns(5, rng=0).faq, language="sl")
>>> society.ask("Kdaj je odprta knjižnica v Brezovniku?").assistant
'Brezovnik'
>>> society.ask("Koliko tehta slon?").answer
"I don't know."
"""

from restudy.methods.language.assistants.advisers import RecordsAdviser, WaitingAdviser
from restudy.methods.language.assistants.reader import read_faq, read_questions
from restudy.methods.language.assistants.simulate import simulate_towns, simulate_waits, write_example
from restudy.methods.language.assistants.society import Reply, Society

__all__ = [
    "RecordsAdviser",
    "Reply",
    "Society",
    "WaitingAdviser",
    "read_faq",
    "read_questions",
    "simulate_towns",
    "simulate_waits",
    "write_example",
]

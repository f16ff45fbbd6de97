"""Invented maps of tickets, with a date and a team for each."""

import random
from datetime import date, timedelta

from conspectus.api.maps import TopicMap

TEAMS = ["Billing", "Shop", "App", "Phone", "Mail", "Chat", "Forum", "Store", "Partner"]


def tickets(seed=0, size=800, topics=12, form="%d/%m/%Y %H:%M", boost=lambda day, team: 0):
    """The first topic's chance is raised by `boost`. Every third topic has the next as a narrower one."""
    chance, documents, members = random.Random(seed), [], [set() for _ in range(topics)]
    for number in range(size):
        day = date(2025, 1, 1) + timedelta(int(365 * chance.random() ** 0.7))
        team = chance.choices(TEAMS, range(len(TEAMS) + 2, 2, -1))[0]
        documents.append({"id": f"d{number}", "text": f"Ticket {number}", "created": day.strftime(form), "team": team})
        for row, own in enumerate(members):
            if chance.random() < 0.2 / (2 + row) + (0 if row else boost(day, team)):
                own.add(f"d{number}")
    for row in range(3, topics - 1, 3):
        members[row] |= members[row + 1]
    listed = [
        {
            "id": f"t{row}",
            "name": f"Topic {row}",
            "documents": sorted(own),
            "broader": [f"t{row - 1}"] if row > 3 and row % 3 == 1 else [],
            "memberships": {id_: {"score": 0.8, "reason": "likeness"} for id_ in own},
        }
        for row, own in enumerate(members)
    ]
    return TopicMap.from_json({"format": 1, "title": "Tickets", "topics": listed, "documents": documents})

"""From a map to an answer: the tables that people take into a paper or a notebook.

periods   the calendar: days, weeks, months, quarters and years
columns   a field of the documents, as dates, numbers or categories
groups    the documents split by such a field
chance    intervals, and what differs or changes beyond chance
tables    topics and memberships
shares    trends and comparisons
origins   where the documents came from
"""

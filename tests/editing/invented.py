"""Documents on a few plain subjects, and a map of them that no selector had a part in."""

import random

from conspectus.documents import Collection, Document
from conspectus.maps.editing import corrections
from conspectus.maps.reader import Reader
from conspectus.text.encoders import open_encoder
from conspectus.topics import MapData, Topic

WORDS = {
    "bees": "hive honey queen nectar pollen swarm wax beekeeper",
    "birds": "nest feather sparrow wing beak egg migration songbird",
    "trains": "locomotive railway station carriage platform freight timetable tunnel",
    "ships": "harbour sail anchor captain cargo ferry lighthouse voyage",
    "bread": "flour yeast dough oven crust loaf bakery rye",
}
BROADER = {"bees": "animals", "birds": "animals", "trains": "transport", "ships": "transport"}


def document(subject, number):
    chance = random.Random(f"{subject}{number}")
    sentences = [
        "The {} and the {} depend on the {}.".format(*chance.sample(WORDS[subject].split(), 3)) for _ in range(5)
    ]
    title = f"The {chance.choice(WORDS[subject].split())} of {subject if number % 2 else 'village'} {number}"
    return Document(f"{subject}{number}", title, " ".join(sentences))


def documents(subjects, numbers):
    return Collection(tuple(document(subject, number) for subject in subjects for number in numbers), "Things")


def topic(name, subjects, size=8):
    own = tuple(sorted(f"{subject}{number}" for subject in subjects for number in range(size)))
    return Topic(name, name.capitalize(), own, (BROADER[name],) if name in BROADER else ())


def things():
    upper = [topic("animals", ["bees", "birds"]), topic("transport", ["trains", "ships"])]
    return MapData("Things", (*upper, *(topic(name, [name]) for name in BROADER)), documents(BROADER, range(8)))


def corrected(topic_map, correction):
    return corrections.corrected(topic_map, correction, lambda: Reader(open_encoder()))


def by_id(topic_map):
    return {topic.id: topic for topic in topic_map.topics}

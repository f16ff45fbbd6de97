"""Invented remarks to a gym, on five subjects. An id starts with its subject."""

from itertools import product

SUBJECTS = {
    "shower": (
        ["The showers", "The shower by the lockers", "My shower", "Each shower", "The water in the shower"],
        ["ran cold again", "had no pressure at all", "smelled of mould", "would not drain", "was far too hot"],
    ),
    "fee": (
        ["The monthly fee", "My membership fee", "Your joining fee", "The fee for guests", "This year's fee"],
        ["went up without notice", "was charged twice", "is more than I can pay", "was never refunded", "seems unfair"],
    ),
    "yoga": (
        ["The yoga class", "Evening yoga", "Our yoga teacher", "Yoga for beginners", "The Sunday yoga lesson"],
        ["is always fully booked", "started very late", "was cancelled twice", "moves too fast", "should last longer"],
    ),
    "parking": (
        ["Parking behind the building", "The parking lot", "Bicycle parking", "Parking for members", "Weekend parking"],
        ["is full by eight", "has no lights at night", "needs more spaces", "floods in the rain", "is blocked by vans"],
    ),
    "treadmill": (
        ["The treadmills", "One treadmill", "The new treadmill", "The treadmill by the window", "Every treadmill"],
        ["stopped in mid run", "showed the wrong speed", "made a grinding noise", "had a torn belt", "shook badly"],
    ),
}


def tickets():
    return [
        {"id": f"{subject}{number}", "text": f"{start} {end}."}
        for subject, parts in SUBJECTS.items()
        for number, (start, end) in enumerate(product(*parts))
    ]

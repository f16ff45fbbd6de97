"""When two references are to one work. A wrong merge deletes a study, so what tells them apart has the last word."""

from difflib import SequenceMatcher
from functools import lru_cache

from conspectus.readers.merging.traits import SMALL_WORDS, Traits, words_of

TELLING_LETTERS = 40  # An opening of this length is no other text's.
SAME_TEXT, OTHER_TEXT = 0.7, 0.4  # The shares of the shorter text's longer words that the other has.
SAME_TITLE, SHARED_TITLE = 0.75, 0.5  # The same for titles, where the pages agree, and where the DOI and the text do.
RESPELLED_LETTERS = 8
SAME_NAME, SAME_WORD = 0.8, 0.9  # Shares of letters: "labour" is "labor", but "hypotension" is not "hypertension".


def shared_id(one: Traits, other: Traits) -> str:
    """Return which id joins the two, if one does. Chapters may bear their book's DOI, and abstracts their meeting's."""
    if _same(one.pmid, other.pmid):
        return "same PubMed id"
    if _same(one.arxiv, other.arxiv):
        return "same arXiv id"
    if not _same(one.doi, other.doi):
        return ""
    if not one.title or not other.title or one.title == other.title:
        return "" if _are_neighbours(one, other) else "same DOI"
    return "same DOI" if not _are_serial(one, other) and _has_two_titles(one, other) else ""


def _are_neighbours(one: Traits, other: Traits) -> bool:
    """Tell whether one title and DOI head several pieces, such as letters. A group and its members are one author."""
    people = _people(one, other)
    if not one.has_common_title:
        return people is False and _differ(one.page, other.page)
    return not people and not _same(one.page, other.page) and (people is False or _texts(one, other) is False)


def _has_two_titles(one: Traits, other: Traits) -> bool:
    """Tell whether two titles with one DOI are of one work: shortened, respelled or translated."""
    # Chapters may all have the book's blurb.
    if _overlap(one, other) >= SHARED_TITLE and _texts(one, other):
        return True
    if _differ(one.pmid, other.pmid) or _lie_apart(one, other) or (people := _people(one, other)) is False:
        return False
    if people and one.is_translated != other.is_translated:
        return True
    is_stub = any(one.people + other.people) and any(not (own.people or own.text or own.year) for own in (one, other))
    is_akin = is_stub or (people and _spans_same_pages(one, other)) or _close_titles(one, other)
    return bool(is_akin) and _texts(one, other) is not False


def shared_facts(one: Traits, other: Traits) -> str:
    """Return what shows two references with no id in common to be one work, if anything does."""
    if _ids_conflict(one, other) or _are_years_apart(one, other) or _stand_apart(one, other):
        return ""
    people = _people(one, other)
    if one.title != other.title:
        return _by_close_title(one, other) if people else ""
    texts = _texts(one, other)
    if _share_place(one, other):
        is_told = people or texts or (people is None and not one.has_common_title) or _spans_same_pages(one, other)
        return "same title and place" if is_told else ""
    if _same(one.address, other.address):
        return "same title and address"
    if texts is False:
        return ""
    if _differ(one.year, other.year) and (one.may_recur or other.may_recur):
        return ""
    if texts and people is not False and (len(one.opening) >= TELLING_LETTERS or not one.has_common_title):
        return "same title and text"
    if one.has_common_title and (one.year != other.year or _differ(one.page, other.page)):
        return ""
    return "same title and authors" if people else ""


def are_distinct(one: Traits, other: Traits) -> bool:
    """Tell whether something shows the two to be different works, whatever a third has in common with both."""
    if shared_id(one, other) or shared_facts(one, other):
        return False
    signs = (_are_years_apart, _ids_conflict, _stand_apart, _are_serial)
    is_other = _texts(one, other) is False or _people(one, other) is False
    return is_other or _same(one.doi, other.doi) or any(sign(one, other) for sign in signs)


def _by_close_title(one: Traits, other: Traits) -> str:
    """A meeting's abstracts share a page, and often their authors and most of their titles."""
    is_in_place = _spans_same_pages(one, other) and one.year == other.year and not _differ(one.issue, other.issue)
    if is_in_place and not _are_serial(one, other):
        is_translation = one.is_translated != other.is_translated and _share_place(one, other)
        if is_translation or (_overlap(one, other) >= SAME_TITLE and _texts(one, other) is not False):
            return "same authors and pages"
    if not _close_titles(one, other) or (texts := _texts(one, other)) is False:
        return ""
    is_told = one.year == other.year and (texts or _is_respelled(one, other))
    return "close title, same authors" if is_told or _share_place(one, other) else ""


def _ids_conflict(one: Traits, other: Traits) -> bool:
    """A preprint gets other ids when it is published. Some works have two DOIs, but then one place in a journal."""
    if _differ(one.arxiv, other.arxiv):
        return True
    if one.is_preprint != other.is_preprint or not (_differ(one.doi, other.doi) or _differ(one.pmid, other.pmid)):
        return False
    return one.has_common_title or one.title != other.title or not _share_place(one, other)


def _are_years_apart(one: Traits, other: Traits) -> bool:
    return bool(one.year and other.year) and abs(one.year - other.year) > 1


def _share_place(one: Traits, other: Traits) -> bool:
    is_here = _same(one.page, other.page) or _same(one.article, other.article)
    is_now = _spans_same_pages(one, other) or not _differ(one.issue, other.issue)
    return _same(one.volume, other.volume) and is_here and is_now


def _spans_same_pages(one: Traits, other: Traits) -> bool:
    """Tell whether both fill the same three or more pages, which leaves no room for two works."""
    return _same(one.page, other.page) and _same(one.last_page, other.last_page) and one.last_page > one.page + 1


def _stand_apart(one: Traits, other: Traits) -> bool:
    """Tell whether they were published in different places."""
    if one.is_preprint or other.is_preprint:
        return False
    if any(map(_differ, one.numbering, other.numbering)):
        return True
    journals = _journals(one, other)  # Databases disagree on kinds, so those count only where no journal does.
    is_elsewhere = journals is False or (journals is None and _differ(one.kind, other.kind))
    if is_elsewhere and not _same(one.volume, other.volume) and not _same(one.page, other.page):
        return True
    if _differ(one.volume, other.volume):
        return not _spans_same_pages(one, other)
    return _lie_apart(one, other) or (_differ(one.issue, other.issue) and not _spans_same_pages(one, other))


def _lie_apart(one: Traits, other: Traits) -> bool:
    """Tell whether they have no page in common. Online first, an article's pages start at 1."""
    if min(one.page, other.page) <= 1 and (_same(one.doi, other.doi) or not (one.issue and other.issue)):
        return _differ(one.article, other.article)
    return bool(one.page and other.page) and (one.last_page < other.page or other.last_page < one.page)


def _people(one: Traits, other: Traits) -> bool | None:
    """Tell whether most authors of the shorter list are in the other; None if either has none."""
    if not one.people or not other.people:
        return None
    few, many = sorted([one.people, other.people], key=len)
    if few == many:
        return True
    shared = sum(any(_same_person(own, theirs) for theirs in many) for own in few)
    return 2 * shared > len(few) or (2 * shared == len(few) and _same_person(few[0], many[0]))


def _same_person(one: tuple[str, str], other: tuple[str, str]) -> bool:
    if one[0] == other[0]:
        return not _differ(one[1], other[1]) or len(one[0]) > len("Zhang")
    is_near = one[1] == other[1] and one[0][:2] == other[0][:2]
    return is_near and min(len(one[0]), len(other[0])) > 4 and _spelled_alike(one[0], other[0], SAME_NAME)


def _texts(one: Traits, other: Traits) -> bool | None:
    """Tell whether the abstracts are the same; None if one is missing, or they are only akin."""
    if not one.opening or not other.opening:
        return None
    few, many = sorted([_long_words(one.text), _long_words(other.text)], key=len)
    if not few:
        return one.opening == other.opening or None
    share = len(few & many) / len(few)
    return True if share >= SAME_TEXT else False if share < OTHER_TEXT else None


def _journals(one: Traits, other: Traits) -> bool | None:
    """Tell whether one journal's name is the other's, or short for it; None if either has none."""
    if not one.journal or not other.journal:
        return None
    few, many = sorted([one.journal, other.journal], key=lambda words: len("".join(words)))
    rest, initials = iter(many), "".join(word[0] for word in many)
    if all(any(_shortens(word, whole) for whole in rest) for word in few):
        return len(many) - len(few) != 1  # One more word makes a sister journal, and several a subtitle.
    return len(few[0]) > 2 and initials.startswith(few[0])


def _shortens(word: str, whole: str) -> bool:
    letters = iter(whole)
    return whole.startswith(word[:2]) and (all(letter in letters for letter in word) or word.startswith(whole))


def _are_serial(one: Traits, other: Traits) -> bool:
    """Tell whether the titles have different numbers, as two parts do, or one is that of a notice about a work."""
    if one.marks == other.marks:
        return False
    own, theirs = set(one.marks), set(other.marks)
    return "notice" in own ^ theirs or bool(own - theirs and theirs - own)


def _close_titles(one: Traits, other: Traits) -> bool:
    """Tell whether one title is the other, but for its spelling, or a part that is lost at one end."""
    short, long = sorted([one, other], key=lambda traits: len(traits.title))
    if _are_serial(one, other):
        return False
    if long.title.startswith(short.title) or long.title.endswith(short.title):
        return not short.has_common_title or bool(_same(one.doi, other.doi))
    return _is_respelled(one, other)


def _is_respelled(one: Traits, other: Traits) -> bool:
    if one.marks != other.marks or abs(len(one.title) - len(other.title)) > RESPELLED_LETTERS:
        return False
    own, theirs = (
        "".join(word for word in a.words if word not in b.words and word not in SMALL_WORDS)
        for a, b in ((one, other), (other, one))
    )
    return own == theirs or (own[:2] == theirs[:2] and _spelled_alike(own, theirs, SAME_WORD))


def _overlap(one: Traits, other: Traits) -> float:
    own, theirs = set(one.words) - SMALL_WORDS, set(other.words) - SMALL_WORDS
    return len(own & theirs) / max(min(len(own), len(theirs)), 1)


def _spelled_alike(one: str, other: str, least: float) -> bool:
    matcher = SequenceMatcher(None, one[:200], other[:200])
    return matcher.real_quick_ratio() >= least and matcher.ratio() >= least


@lru_cache(maxsize=256)
def _long_words(text: str) -> frozenset[str]:
    return frozenset(word for word in words_of(text) if len(word) > 4 or not word.isascii())


def _same(one: str | int, other: str | int) -> bool:
    return bool(one) and one == other


def _differ(one: str | int, other: str | int) -> bool:
    return bool(one and other and one != other)

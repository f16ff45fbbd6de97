"""What kind of thing each record is, by its branch of MeSH or its ancestors in WordNet."""

from collections.abc import Mapping

from benchmarks.backbone.sources import Record

MESH = {
    "C": "condition", "F03": "condition", "D": "substance", "E07": "product", "E": "method", "V03": "method",
    "H": "field", "K": "field", "M": "group of people", "Z": "place",
}  # fmt: skip
# A sense is named by its first word and its sort. The nearest of these ancestors decides.
WORDNET = {
    "field": "discipline/cognition knowledge_domain/cognition sport/act",
    "method": "method/cognition procedure/act medical_care/act technique/cognition experiment/act rule/cognition",
    "substance": "matter/Tops substance/Tops drug/artifact particle/object molecule/substance",
    "condition": "pathological_state/state disorder/state symptom/state mental_illness/state",
    "group of people": "person/Tops people/group",
    "place": "location/Tops celestial_body/object geological_formation/object body_of_water/object land/object",
    "organisation": "organization/group",
    "product": "instrumentality/artifact commodity/artifact creation/artifact software/communication",
    "event": "happening/event social_event/event military_action/act",
}
ROOTS = {root.replace("_", " "): kind for kind, roots in WORDNET.items() for root in roots.split()}


def kind_of(record: Record, records: Mapping[str, Record]) -> str:
    """Return a record's kind, or nothing."""
    if record.id[0] == "m":
        return MESH.get(record.sort) or MESH.get(record.sort[0], "")
    if record.id[0] == "w":
        inherited = (kind_of(records[id_], records) for id_ in record.broader)
        return ROOTS.get(f"{record.names[0]}/{record.sort}") or next(filter(None, inherited), "")
    return "field" if record.sort == "1" else ""

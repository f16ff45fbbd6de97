"""Files that Conspectus does not read: what each is, and what to do with it."""

import re
from collections.abc import Collection

PICTURE = "it is a picture. If it shows text, run OCR on it first"
WORD = "it is a Word document. Save it as PDF or text"
SLIDES = "it is a presentation. Save it as PDF"
TABLE = "Export its table as CSV"
SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|8BPS\0|\0\0\x01\0.\0": PICTURE,
    rb"\0.{3}ftyp(?:hei[cx]|mif1|avif)|(?:<\?xml[^>]*>\s*)?<(?:!DOCTYPE )?svg\b": PICTURE,
    rb"\0.{3}ftyp|RIFF.{4}(?:WAVE|AVI )|ID3[\x02-\x04]|\xff[\xf3\xfb]|OggS\0|fLaC\0|\x1aE\xdf\xa3": (
        "it is sound or video. Give a transcript"
    ),
    rb"BZh[1-9](?:1AY&SY|\x17rE8)": "it is compressed with bzip2. Unpack it first",
    rb"\xfd7zXZ\0": "it is compressed with xz. Unpack it first",
    rb"\x28\xb5\x2f\xfd": "it is compressed with Zstandard. Unpack it first",
    rb"\x04\x22\x4d\x18": "it is compressed with LZ4. Unpack it first",
    rb"7z\xbc\xaf\x27\x1c": "it is a 7z archive. Unpack it first",
    rb"Rar!\x1a\x07": "it is a RAR archive. Unpack it first",
    rb".{257}ustar(?:  )?\0": "it is a tar archive. Unpack it first",
    rb"SQLite format 3\0": "it is an SQLite database. Export its table as CSV, or its references as RIS",
    rb"\0\x01\0\0Standard (?:Jet|ACE) DB": f"it is an Access database. {TABLE}",
    rb"\$FL[23]@\(#\)": f"it is an SPSS file. {TABLE}",
    rb"<stata_dta>": f"it is a Stata file. {TABLE}",
    rb"RD[AX][23]\n|X\n\0\0\0[\x02\x03]": f"it is R's data. {TABLE}",
    rb"ARROW1\0|\x89HDF|\x93NUMPY|\x80[\x04\x05]\x95": f"it is data in Arrow, HDF5, NumPy or pickle format. {TABLE}",
    rb"!BDN": "it is an Outlook mailbox. Export its messages as CSV",
    rb"\x7fELF|MZ.\0|[\xce\xcf]\xfa\xed\xfe": "it is a program",
    rb"\xff\xfe\0\0|\0\0\xfe\xff|(?:[\t-~]\0{3}){4}": "it is text in UTF-32. Save it as UTF-8",
    rb"\0?(?:[\t-~]\0){8}": "it is text in UTF-16 without a byte order mark. Save it as UTF-8",
}
UNKNOWN = "it is neither text nor in any format that Conspectus reads"
CONTROL, BINARY_SHARE = re.compile(r"[\x00-\x08\x0e-\x1a]"), 0.02  # Random bytes have 9% of these.
# Office files by a member of the zip file or, for the old kind, by the name of a stream.
MEMBERS = {
    "word/document.xml": WORD,
    "ppt/presentation.xml": SLIDES,
    "META-INF/container.xml": "it is an e-book. Convert it to PDF or text",
}
STREAMS = {
    "WordDocument": WORD,
    "PowerPoint Document": SLIDES,
    "__properties_version1.0": "it is an Outlook message. Save it as text",
}


def of_binary(content: bytes) -> str:
    """Return why the content cannot be read as text, or "" if it can."""
    head = content[:4096]
    for signature, reason in SIGNATURES.items():
        if re.match(signature, head, re.S):
            return reason
    start = head.decode("utf_16" if head.startswith((b"\xff\xfe", b"\xfe\xff")) else "latin_1", "replace")
    return UNKNOWN if len(CONTROL.findall(start)) > 2 + BINARY_SHARE * len(start) else ""


def of_office(content: bytes, members: Collection[str]) -> str:
    """Return why an office file is no workbook, or "" if it may be one."""
    if not members:
        return next((reason for name, reason in STREAMS.items() if f"{name}\0".encode("utf_16_le") in content), "")
    if kind := re.search(rb"opendocument\.(text|presentation|graphics)", content[:200]):
        return SLIDES if kind[1] == b"presentation" else "it is an OpenDocument text or drawing. Save it as PDF"
    return next((reason for name, reason in MEMBERS.items() if name in members), "")

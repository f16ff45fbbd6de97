"""A small wiki written for these tests, and a way to write any pages as a dump."""

from xml.sax.saxutils import escape, quoteattr

PAGES = {
    "Machine learning": "'''Machine learning''' ('''ML''') is the study of programs that improve with [[data]]."
    " A [[classifier]] such as the [[support vector machine]] or a [[neural network]] is trained on examples.\n"
    "== History ==\nEarly programs played draughts, and improved by playing thousands of games against themselves.\n"
    "[[Category:Machine learning]] [[Category:Articles with short description]] [[Category:Checked]]",
    "Support vector machine": "A '''support vector machine''' is a [[classifier]] in [[machine learning]] that"
    " separates training examples by a wide margin, often with a [[Kernel (statistics)|kernel]]."
    " [[Category:Machine learning]]",
    "Classifier": "A '''classifier''' assigns a class to each example after training. The [[SVM]] is one, and so are"
    " [[neural network]]s. [[Category:Machine learning]]",
    "Neural network": "A '''neural network''' is a layered model in [[machine learning]]. [[Category:Neural networks]]",
    "Perceptron": "The '''perceptron''' is the simplest [[neural network]]. [[Category:Neural networks]]",
    "Kernel (statistics)": "A '''kernel''' is a similarity function of two training examples, used by a [[classifier]]"
    " such as the [[support vector machine]] in [[machine learning]] and regression. [[Category:Machine learning]]",
    "Kernel (operating system)": "The '''kernel''' is the core of an [[operating system]] such as [[Linux]]. It"
    " schedules processes and manages memory and [[device driver]]s. [[Category:Operating systems]]",
    "Operating system": "An '''operating system''' manages hardware through its [[Kernel (operating system)|kernel]]"
    " and each [[device driver]]. It needs no machine learning. [[Category:Operating systems]]",
    "Linux": "'''Linux''' is a free [[operating system]]. {{Free software}} [[Category:Operating systems]]",
    "Device driver": "A '''device driver''' lets an [[operating system]] like [[Linux]] use hardware."
    " [[Category:Operating systems]]",
    "Ada Example": "'''Ada Example''' is an invented programmer. [[Category:1987 births]] [[Category:Computing]]",
    "Kernel": "'''Kernel''' may refer to:\n* [[Kernel (operating system)]]\n* [[Kernel (statistics)]], in [[Linux]]\n"
    "__DISAMBIG__",
    "List of classifiers": "* [[Perceptron]]\n[[Category:Machine learning]]",
    "SVM": "#REDIRECT [[Support vector machine]]",
    "Draughts program": "#REDIRECT [[Machine learning#History]]",
    "Category:Machine learning": "[[Category:Computing]]",
    "Category:Neural networks": "[[Category:Machine learning]]",
    "Category:Operating systems": "[[Category:Computing]] [[Category:Software by type]]",
    "Category:Software by type": "[[Category:Computing]]",
    "Category:Computing": "All about computers.",
    "Category:Checked": "__HIDDENCAT__",
}
LEARNING = [
    "We train a support vector machine classifier. Its kernel compares training examples, as in machine learning.",
    "Neural networks and a support vector machine with a Gaussian kernel are compared as classifiers for regression.",
    "The perceptron is a classifier. With a kernel it learns from examples much like a support vector machine.",
]
SYSTEMS = [
    "A device driver in Linux may crash the kernel, and with it every process of the operating system.",
    "The operating system schedules processes and memory in the kernel, which calls each device driver.",
    "We port Linux to new hardware by writing device drivers for its kernel.",
]
NAMESPACES = {"Category": 14, "Kategorie": 14, "Template": 10, "Talk": 1}


def page_xml(number, title, text):
    target = text.partition("[[")[2].partition("]]")[0].partition("#")[0]
    redirect = f"<redirect title={quoteattr(target)} />" if text.startswith("#REDIRECT") else ""
    return (
        f"<page><title>{escape(title)}</title><ns>{NAMESPACES.get(title.partition(':')[0], 0)}</ns><id>{number}</id>"
        f"{redirect}<revision><id>{number}</id><timestamp>2020-01-01T00:00:00Z</timestamp>"
        "<contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format>"
        f'<text xml:space="preserve">{escape(text)}</text></revision></page>\n'
    )


def dump_xml(pages=PAGES, language="en", category="Category"):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{language}">\n'
        f"<siteinfo><sitename>Tinypedia</sitename><dbname>{language}tinywiki</dbname>"
        "<base>https://tiny.example/wiki/Main_Page</base><case>first-letter</case><namespaces>"
        f'<namespace key="0" /><namespace key="14">{category}</namespace></namespaces></siteinfo>\n'
        + "".join(page_xml(number, *page) for number, page in enumerate(pages.items(), 1))
        + "</mediawiki>\n"
    ).encode()


def page_id(title):
    return list(PAGES).index(title) + 1


def table_sql(name, columns, rows, separator=","):
    definitions = "".join(f"  `{column}` varbinary(255) NOT NULL,\n" for column in columns.split())
    create = "-- Host: db    Database: entinywiki\n"
    create += f"CREATE TABLE `{name}` (\n{definitions}  KEY `k` (`x`)\n) ENGINE=InnoDB;\n"
    return f"{create}INSERT INTO `{name}` VALUES {separator.join(rows)};\n".encode("latin-1")

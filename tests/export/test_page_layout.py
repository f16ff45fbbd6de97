"""No text overlaps or is cut off, at any position of the slider."""

import pytest
from export.samples import generated, saved, topic

# Moves the slider through the positions, and returns what is wrong at each.
INSPECT = """(positions) => positions.flatMap((shown) => {
  const slider = document.querySelector("[type=range]");
  slider.value = shown;
  slider.dispatchEvent(new Event("input"));
  const graph = document.querySelector(".graph");
  const canvas = graph.firstChild.getBoundingClientRect();
  const nodes = [...graph.querySelectorAll(".node")];
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  const within = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const textOf = (part) => {
    const range = new Range();
    range.selectNodeContents(part);
    return range.getBoundingClientRect();
  };
  const faults = nodes.flatMap((node, i) => {
    const [name, count] = [...node.children].map(textOf);
    const overlaps = boxes.slice(0, i).some((box) => meet(box, boxes[i])) || meet(name, count);
    const cut = !within(name, boxes[i]) || !within(count, boxes[i]) || !within(boxes[i], canvas);
    return [overlaps && `${node.title} overlaps`, cut && `${node.title} is cut off`];
  });
  faults.push(nodes.length !== shown && "a topic is missing");
  faults.push(graph.scrollWidth > graph.clientWidth && "it scrolls sideways");
  faults.push(shown <= 30 && graph.scrollHeight > graph.clientHeight && "it scrolls");
  return faults.filter(Boolean).map((fault) => `At ${shown}, ${fault}`);
})"""


@pytest.mark.parametrize(("seed", "size", "depth"), [(1, 30, 3), (3, 30, 2), (4, 100, 7)])
def test_no_text_overlaps_or_is_cut_off(show, seed, size, depth):
    page = show(generated(seed, size, depth=depth))
    assert page.evaluate(INSPECT, [shown for shown in range(1, size + 1) if size <= 30 or shown % 10 == 0]) == []


def test_a_deep_chain_stays_within_the_window(show):
    name = "Electroencephalographic monitoring"
    chain = [topic(f"t{i}", name, "1", f"t{i - 1}" if i else "") for i in range(10)]
    assert show(saved(chain, [{"id": "1"}])).evaluate(INSPECT, list(range(1, 11))) == []


def test_a_long_list_is_drawn_as_it_scrolls(show):
    page = show(generated(1, 10, documents=5000))
    first = page.locator(".card").count()
    assert 0 < first < 100
    page.locator(".documents").evaluate("pane => pane.scrollTo(0, pane.scrollHeight)")
    page.get_by_role("heading", name=f"Study d{first}", exact=True).wait_for()

"""What is wrong with a page in the made-up language: English, and words out of place."""

from tests import pseudo as made_up

# All that is seen or heard, folded away or not, but for what no language changes.
WORDS = """() => {
  const found = [document.title], walker = document.createTreeWalker(document.body, 5);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.nodeType === 3 ? node.parentElement : node;
    if (element.closest("script, style, noscript, main > [hidden], .anchor-link")) continue;
    if (element.matches(".ck-sketch pre") && !element.checkVisibility()) continue;
    if (node.nodeType === 3) {
      if (element.translate && !element.closest("code, textarea")) found.push(node.data);
      continue;
    }
    for (const name of ["aria-label", "alt", "title", "placeholder"]) {
      found.push(node.getAttribute(name));
    }
    for (const part of ["::before", "::after"]) {
      found.push(getComputedStyle(node, part).content.match(/^"(.*?)"/)?.[1]);
    }
  }
  return found.filter(Boolean);
}"""
# Words that leave the screen, unless they are in something that scrolls or cuts them short.
OVERFLOW = """() => {
  const found = [], walker = document.createTreeWalker(document.body, 4), range = new Range();
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page");
  const isHeld = (e) => e !== document.body
    && (getComputedStyle(e).overflowX !== "visible" || isHeld(e.parentElement));
  for (let node; (node = walker.nextNode()); ) {
    if (!node.parentElement.checkVisibility() || isHeld(node.parentElement)) continue;
    range.selectNode(node);
    const { left, right, width } = range.getBoundingClientRect();
    const frame = node.parentElement.closest(".ck-button, .ck-felt")?.getBoundingClientRect();
    const isOut = left < (frame?.left ?? 0) - 1 || right > (frame?.right ?? innerWidth) + 1;
    if (width && isOut) found.push(node.parentElement.outerHTML.slice(0, 150));
  }
  return found;
}"""


def faults(page):
    english = [text for text in page.evaluate(WORDS) if made_up.english_in(text)]
    return sorted({*english, *(f"overflows: {each}" for each in page.evaluate(OVERFLOW))})

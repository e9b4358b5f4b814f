// The controls and the text that are in view, through shadow roots and inside scrolling boxes.
() => {
  const CONTROLS = "a[href], button, summary, textarea, input, label:has(input), [role=button], [role=tab]";

  function* nodesUnder(parent) {
    for (const node of (parent.shadowRoot ?? parent).childNodes) {
      yield node;
      yield* nodesUnder(node);
    }
  }

  function* ancestors(element) {
    for (let each = element; each; each = each.parentElement ?? each.getRootNode().host) yield each;
  }

  // Whether the middle of a box is in the window, and inside each ancestor that clips.
  function isInView(box, element) {
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    if (box.width < 2 || x < 0 || y < 0 || x > innerWidth || y > innerHeight) return false;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    return [...ancestors(element)].every((each) => {
      const { overflow, clipPath } = getComputedStyle(each);
      const { left, right, top, bottom } = each.getBoundingClientRect();
      const isInside = left <= x && x <= right && top <= y && y <= bottom;
      return clipPath === "none" && (overflow === "visible" || each === document.body || isInside);
    });
  }

  const [controls, texts] = [new Set(), []];
  for (const node of nodesUnder(document.body)) {
    if (node.matches?.(CONTROLS) && isInView(node.getBoundingClientRect(), node)) {
      if (![...ancestors(node)].some((each) => controls.has(each))) controls.add(node);
      if (node.matches("textarea, input[type=text], input[type=number], input[role=combobox]")) texts.push(node.value);
    }
    if (node.nodeType !== Node.TEXT_NODE || !node.parentElement) continue;
    if (node.parentElement.closest("[data-testid=stIconMaterial], textarea")) continue; // an icon is drawn from its name
    if (getComputedStyle(node.parentElement).color === "rgba(0, 0, 0, 0)") continue; // it only places marks
    for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (isInView(range.getBoundingClientRect(), node.parentElement)) texts.push(word);
    }
  }
  return { controls: controls.size, text: texts.join(" ") };
}

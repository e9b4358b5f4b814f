// Saves a chart that is drawn as HTML as plain SVG shapes and text, which any editor opens.

// Each such chart's selector, and the name of its file.
const HTML_CHARTS = {
  ".standings": "intervals",
  ".confusion": "confusion-matrix",
  ".heatmap table": "similarities",
  ".lines": "alignment",
  ".heat": "word-scores",
  ".pyramid": "pyramid",
  ".fooled": "failure-cases",
  ".broken": "broken-sentences",
};
const SVG_MARGIN = 8;

function offerSvgs(root) {
  for (const [selector, name] of Object.entries(HTML_CHARTS)) {
    for (const chart of root.querySelectorAll(selector)) {
      const frame = chart.closest(".scroller, .heatmap, .linked") ?? chart;
      const button = document.createElement("button");
      Object.assign(button, { type: "button", className: "save-svg", title: "Download as SVG" });
      button.ariaLabel = `Download ${name}.svg`;
      button.onclick = (event) => {
        event.stopPropagation();
        saveFile(svgOf(chart, frame), `${name}.svg`);
      };
      const holder = document.createElement("div");
      holder.className = "with-svg";
      frame.replaceWith(holder);
      holder.append(frame, button);
    }
  }
}

function saveFile(text, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// A copy is laid out beside the chart, unscrolled, and traced from where the browser put its parts.
function svgOf(chart, frame) {
  const stage = frame.cloneNode(true);
  stage.style.cssText += `;position:absolute;width:${frame.offsetWidth}px;max-height:none;overflow:visible`;
  frame.after(stage);
  const place = [...frame.querySelectorAll("*")].indexOf(chart);
  const copy = place < 0 ? stage : stage.querySelectorAll("*")[place];
  try {
    for (const element of copy.querySelectorAll("*")) {
      if (getComputedStyle(element).position === "sticky") element.style.position = "static";
      makePseudoElementsReal(element);
    }
    const box = copy.getBoundingClientRect();
    const [x, y] = [box.left - SVG_MARGIN, box.top - SVG_MARGIN];
    const [width, height] = [box.width + 2 * SVG_MARGIN, box.height + 2 * SVG_MARGIN];
    const viewBox = [x, y, width, height].map(twoDecimals).join(" ");
    const svg = svgElement("svg", { width, height, viewBox, "font-family": getComputedStyle(copy).fontFamily });
    svg.append(svgElement("rect", { x, y, width, height, ...svgColour("fill", pageColour(stage)) }), ...traceElement(copy));
    return new XMLSerializer().serializeToString(svg);
  } finally {
    stage.remove();
  }
}

function pageColour(stage) {
  stage.style.backgroundColor = "var(--st-background-color, Canvas)";
  return getComputedStyle(stage).backgroundColor;
}

// ::before and ::after have no position that a script can ask for.
function makePseudoElementsReal(element) {
  const [before, after] = ["::before", "::after"].map((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (!style.content.startsWith('"')) return null;
    const real = document.createElement("span");
    for (const name of style) real.style.setProperty(name, style.getPropertyValue(name));
    real.style.content = "normal";
    real.textContent = style.content.slice(1, -1);
    return real;
  });
  if (before || after) element.classList.add("traced");
  if (before) element.prepend(before);
  if (after) element.append(after);
}

function* traceElement(element) {
  const style = getComputedStyle(element);
  if (style.display === "none") return;
  if (element instanceof SVGSVGElement) return yield traceDrawing(element);
  for (const box of element.getClientRects()) yield* boxShapes(box, style);
  for (const child of element.childNodes) {
    if (child instanceof Element) yield* traceElement(child);
    else if (child instanceof Text) yield* textShapes(child, style);
  }
}

function* boxShapes({ left, top, right, bottom, width, height }, style) {
  const fill = svgColour("fill", style.backgroundColor);
  if (fill["fill-opacity"]) {
    yield svgElement("rect", { x: left, y: top, width, height, rx: parseFloat(style.borderTopLeftRadius), ...fill });
  }
  const sides = {
    Top: [left, top, right, top],
    Right: [right, top, right, bottom],
    Bottom: [left, bottom, right, bottom],
    Left: [left, top, left, bottom],
  };
  for (const [side, [x1, y1, x2, y2]] of Object.entries(sides)) {
    const thickness = parseFloat(style[`border${side}Width`]);
    const stroke = svgColour("stroke", style[`border${side}Color`]);
    if (thickness) yield svgElement("line", { x1, y1, x2, y2, "stroke-width": thickness, ...stroke });
  }
  if (style.outlineStyle === "dashed") {
    const stroke = svgColour("stroke", style.outlineColor);
    yield svgElement("rect", { x: left, y: top, width, height, fill: "none", "stroke-dasharray": "3 2", ...stroke });
  }
}

function* textShapes(node, style) {
  const isVertical = style.writingMode.startsWith("vertical");
  for (const { text, box } of linesOf(node, style, isVertical)) {
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const size = parseFloat(style.fontSize);
    const line = svgElement("text", {
      x,
      y: y + 0.35 * size, // from the middle of the line to its baseline
      "text-anchor": "middle",
      "font-size": size,
      "font-weight": style.fontWeight,
      lengthAdjust: "spacingAndGlyphs",
      ...svgColour("fill", style.color),
    });
    // The viewer may lack the page's font, and a wider one would run into the next label.
    if (text.length > 1) line.setAttribute("textLength", twoDecimals(isVertical ? box.height : box.width));
    if (isVertical) line.setAttribute("transform", `rotate(-90 ${twoDecimals(x)} ${twoDecimals(y)})`);
    if (style.textDecorationLine === "line-through") line.setAttribute("text-decoration", "line-through");
    line.textContent = text.replace(/[\x00-\x1f\ufffe\uffff]/g, " "); // XML allows none of these
    yield line;
  }
}

// The text's lines as the browser wrapped them, up to where an ellipsis cuts it off.
function linesOf(node, style, isVertical) {
  const limit = style.overflowX === "hidden" ? node.parentElement.getBoundingClientRect() : null;
  const across = isVertical ? "left" : "top";
  const range = document.createRange();
  const boxOf = (start, end) => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return range.getBoundingClientRect();
  };
  const lines = [];
  for (const { 0: character, index } of node.data.matchAll(/\S/gu)) {
    const [end, last] = [index + character.length, lines.at(-1)];
    const box = boxOf(index, end);
    if (limit && last && (isVertical ? box.top < limit.top - 1 : box.right > limit.right + 1)) {
      last.ellipsis = "…";
      break;
    }
    if (last && Math.abs(box[across] - last.edge) < parseFloat(style.fontSize) / 2) last.end = end;
    else lines.push({ start: index, end, edge: box[across], ellipsis: "" });
  }
  return lines.map(({ start, end, ellipsis }) => ({ text: node.data.slice(start, end) + ellipsis, box: boxOf(start, end) }));
}

// A drawing inside the chart, with the looks that it had from the style sheet.
function traceDrawing(svg) {
  const { left, top } = svg.getBoundingClientRect();
  const group = svgElement("g", { transform: `translate(${twoDecimals(left)} ${twoDecimals(top)})` });
  for (const part of svg.querySelectorAll("line, text")) {
    const style = getComputedStyle(part);
    const copy = group.appendChild(part.cloneNode(true));
    const looks = part.localName === "line" ? svgColour("stroke", style.stroke) : svgColour("fill", style.fill);
    for (const name of ["stroke-width", "stroke-dasharray", "font-size", "font-weight"]) looks[name] = style.getPropertyValue(name);
    for (const [name, value] of Object.entries(looks)) copy.setAttribute(name, value);
  }
  return group;
}

// Mixed colours come back as color(srgb ...), which few SVG readers know.
function svgColour(property, colour) {
  const [red = 0, green = 0, blue = 0, opacity = 1] = colour.match(/[\d.]+(e-\d+)?/g)?.map(Number) ?? [];
  const scale = colour.startsWith("color(") ? 255 : 1;
  const channels = [red, green, blue].map((each) => Math.round(each * scale));
  return { [property]: `rgb(${channels})`, [`${property}-opacity`]: opacity };
}

function svgElement(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, typeof value === "number" ? twoDecimals(value) : value);
  element.textContent = text;
  return element;
}

function twoDecimals(value) {
  return Math.round(value * 100) / 100;
}

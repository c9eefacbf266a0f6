// Chains: their links as a list that folds, and as arrows on the board.

// A chain with more links than this starts folded, and one with more than CROWDED has faint arrows.
const SHORT = 14;
const CROWDED = 40;

// These follow .board and .cell.open in the style sheet, in hundredths of the board's width.
const [LEFT, TOP, CELL, PITCH, RADIUS] = [4.6, 4, 10.6, 3.2, 1.6];

// The middle of a candidate, or of a group of cells that have it.
function centre(cells, digit) {
  const mean = (place) => cells.reduce((sum, cell) => sum + place(cell), 0) / cells.length;
  return [
    LEFT + (mean((cell) => cell % 9) + 0.5) * CELL + (((digit - 1) % 3) - 1) * PITCH,
    TOP + (mean((cell) => Math.floor(cell / 9)) + 0.5) * CELL + (Math.floor((digit - 1) / 3) - 1) * PITCH,
  ];
}

// A bowed line, so that it misses the candidates between its ends, and still shows within one cell.
function curve(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  const bow = (length < 8 ? 4.2 : Math.min(4.5, 2 + length / 16)) / length;
  const control = [(from[0] + to[0]) / 2 + dy * bow, (from[1] + to[1]) / 2 - dx * bow];
  const rim = ([x, y]) => {
    const share = RADIUS / Math.hypot(control[0] - x, control[1] - y);
    return [x + (control[0] - x) * share, y + (control[1] - y) * share];
  };
  return `M${rim(from)} Q${control} ${rim(to)}`;
}

// Each arrow is { from, to, classes }.
function drawArrows(arrows) {
  const svg = document.getElementById("arrows").content.firstElementChild.cloneNode(true);
  for (const { from, to, classes } of arrows.filter((arrow) => String(arrow.from) !== String(arrow.to))) {
    const path = document.createElementNS(svg.namespaceURI, "path");
    path.setAttribute("d", curve(from, to));
    path.classList.add("arrow", ...classes.filter(Boolean));
    svg.append(path);
  }
  return svg;
}

// The positions of a link and of all that it follows from.
function ancestors(branch, index) {
  const found = new Set([index]);
  for (let at = index; at > 0; at--) if (found.has(at)) branch[at].reasons.forEach((reason) => found.add(reason));
  return [...found].sort((a, b) => a - b);
}

// What to draw: the classes of candidates by their position among the 729, and the arrows. Without a
// `focus` it is the whole chain; with one, { branch, index, given }, it is the way to that link.
function scene(chain, focus) {
  const [classes, arrows] = [new Map(), []];
  const place = (link) => centre([link.cell], link.digit);
  const mark = (link, ...names) => {
    const at = link.cell * 9 + link.digit - 1;
    classes.set(at, [...(classes.get(at) ?? []), ...names]);
  };
  focus?.given.forEach((link) => mark(link, "false"));
  for (const branch of focus ? [focus.branch] : chain.branches) {
    const shown = focus ? ancestors(branch, focus.index) : [...branch.keys()];
    for (const at of shown) {
      const [link, isChosen] = [branch[at], at === focus?.index];
      const isFaint = focus ? !isChosen : chain.branches.flat().length > CROWDED;
      mark(link, link.holds ? "true" : "false", at === 0 && "assumed", isChosen && "chosen");
      for (const reason of link.reasons) {
        arrows.push({ from: place(branch[reason]), to: place(link), classes: [link.strength ?? "derived", isFaint && "faint"] });
      }
    }
    if (chain.form === "cycle" && !focus) arrows.push({ from: place(branch.at(-1)), to: place(branch[0]), classes: ["strong"] });
  }
  return { classes, arrows };
}

// A fold whose contents are made when it is first opened.
function fold(summary, contents) {
  const details = element("details", [], element("summary", [], summary));
  details.firstChild.addEventListener("click", () => details.append(...contents()), { once: true });
  return details;
}

// The words of `chains[number]`. `given` are the links that the chains around it have found false, and
// `draw` shows a scene on the board.
function drawChain(chains, number, given, draw) {
  const chain = chains[number];
  const drawLink = (branch, index) => {
    const { text, reasons, side, strength } = branch[index];
    const isPlain = reasons.length === 0 || (reasons.length === 1 && reasons[0] === index - 1);
    const cited = isPlain ? "" : element("small", [], ` (${reasons.map((reason) => reason + 1).join(", ")})`);
    const button = element("button", ["link", strength ?? (index > 0 && "derived")], text, cited);
    button.onclick = () => {
      const wasChosen = button.ariaPressed === "true";
      document.querySelectorAll(".link").forEach((other) => (other.ariaPressed = other === button && !wasChosen));
      draw(wasChosen ? scene(chains[0]) : scene(chain, { branch, index, given }));
    };
    const known = () => [...given, ...reasons.map((reason) => branch[reason])];
    const inner = side ? [fold(chains[side].title, () => drawChain(chains, side, known(), draw))] : [];
    return element("li", [], button, ...inner);
  };
  const isLong = chain.branches.flat().length > SHORT;
  const drawBranch = (branch, at) => {
    const list = () => [element("ol", ["branch"], ...branch.map((_, index) => drawLink(branch, index)))];
    return isLong && branch.length > 1 ? [fold(chain.summaries[at], list)] : list();
  };
  const opening = number === 0 ? [] : [element("p", [], chain.opening)];
  return [...opening, ...chain.branches.flatMap(drawBranch), element("p", [], chain.closing)];
}

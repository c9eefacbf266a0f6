// The board, the list of steps, and moving through them.

// What the letters in a figure's strings stand for. "o" is a plain candidate, and "." is nothing.
const CLASSES = {
  B: "base", C: "cover", p: "pattern", v: "pivot", "=": "placed", x: "eliminated", "!": "fault",
  a: "assumed", t: "true", f: "false", s: "strong", w: "weak", d: "derived",
};
const SINGLES = ["full-house", "hidden-single", "naked-single"];

const byId = (id) => document.getElementById(id);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const clamp = (value, last) => Math.max(0, Math.min(value, last));
const lessons = [...document.querySelectorAll(".lesson")].map((block) => JSON.parse(block.textContent));

// The lesson and the panel on show, both from 0.
let lessonIndex = -1;
let panelIndex = 0;

function drawCell(figure, givens, classes, row, column) {
  const at = row * 9 + column;
  const edges = [row % 3 === 0 && "top", column % 3 === 0 && "left", row === 8 && "bottom", column === 8 && "right"];
  const cell = element("div", ["cell", ...edges, CLASSES[figure.units[at]], CLASSES[figure.cells[at]]]);
  cell.title = `r${row + 1}c${column + 1}`;
  if (figure.digits[at] !== ".") {
    cell.classList.add("filled", givens[at] === "." ? "entered" : "given");
    cell.append(figure.digits[at]);
  } else {
    cell.classList.add("open");
    const candidate = (letter, index) =>
      element("span", ["candidate", CLASSES[letter], ...(classes.get(at * 9 + index) ?? [])], letter === "." ? "" : index + 1);
    cell.append(...[...figure.candidates.slice(at * 9, at * 9 + 9)].map(candidate));
  }
  return cell;
}

function drawFigure(figure, givens, { classes = new Map(), arrows = [] } = {}) {
  const tie = ({ digit, ends, strong }) => ({
    from: centre(ends[0], digit),
    to: centre(ends[1], digit),
    classes: [strong ? "strong" : "weak", "headless"],
  });
  const nine = [...Array(9).keys()];
  const label = (text) => element("span", ["label"], text);
  const header = [label(""), ...nine.map((column) => label(`c${column + 1}`))];
  const line = (row) => [label(`r${row + 1}`), ...nine.map((column) => drawCell(figure, givens, classes, row, column))];
  const lines = drawArrows([...figure.ties.map(tie), ...arrows]);
  return element("div", ["figure"], element("div", ["board"], ...header, ...nine.flatMap(line)), lines);
}

function drawListEntry({ step, title }, index) {
  const button = element(
    "button",
    [],
    element("span", ["number"], step?.number ?? ""),
    element("span", [step && !SINGLES.includes(step.technique) && "harder"], capital(title)),
    element("span", ["notation"], step?.notation ?? ""),
  );
  button.onclick = () => show(lessonIndex, index);
  return element("li", [], button);
}

function drawPanel({ givens, panels }) {
  const { step, title, text, figures, legend, chains } = panels[panelIndex];
  const key = ([letter, name]) => element("li", [], element("span", ["swatch", CLASSES[letter]]), name);
  const draw = (shown) => byId("figures").replaceChildren(...figures.map((figure) => drawFigure(figure, givens, shown)));
  draw(chains ? scene(chains[0]) : {});
  byId("chain").replaceChildren(...(chains ? drawChain(chains, 0, [], draw) : []));
  byId("figures").classList.toggle("pinned", Boolean(chains));
  document.querySelector("article").scrollTop = 0;
  byId("legend").replaceChildren(...legend.map(key));
  byId("title").textContent = capital(title);
  byId("rating").textContent = step?.rating ?? "";
  byId("notation").textContent = step?.notation ?? "";
  byId("text").textContent = text;
  byId("position").textContent = step ? `${step.number} / ${panels.filter((panel) => panel.step).length}` : "";
}

function markPosition({ panels }) {
  for (const id of ["first", "back"]) byId(id).ariaDisabled = panelIndex === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = panelIndex === panels.length - 1;
  const list = byId("steps");
  list.querySelectorAll("button").forEach((button, index) => {
    button.ariaCurrent = index === panelIndex ? "step" : null;
  });
  const entry = list.children[panelIndex];
  list.scrollTop = Math.max(Math.min(list.scrollTop, entry.offsetTop), entry.offsetTop + entry.offsetHeight - list.clientHeight);
}

function show(wantedLesson, wantedPanel) {
  const index = clamp(wantedLesson, lessons.length - 1);
  const lesson = lessons[index];
  if (index !== lessonIndex) {
    lessonIndex = index;
    byId("puzzles").selectedIndex = index;
    byId("steps").replaceChildren(...lesson.panels.map(drawListEntry));
  }
  panelIndex = clamp(wantedPanel, lesson.panels.length - 1);
  drawPanel(lesson);
  markPosition(lesson);
  // Some frames and previews forbid this, and the page works without it.
  try {
    history.replaceState(null, "", `#${lessonIndex + 1}-${panelIndex}`);
  } catch {}
}

// The address ends in "#2-15" for step 15 of the second puzzle.
function showAddressed() {
  const [, lesson = 1, panel = 0] = location.hash.match(/^#(\d+)-(\d+)$/) ?? [];
  show(lesson - 1, Number(panel));
}

function start() {
  const moves = { first: -Infinity, back: -1, next: 1, last: Infinity };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => show(lessonIndex, panelIndex + move);
  document.onkeydown = (event) => {
    if (keys[event.key] && event.target !== byId("puzzles") && !(event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      byId(keys[event.key]).click();
    }
  };
  byId("puzzles").append(...lessons.map((lesson) => new Option(lesson.heading ?? "")));
  byId("puzzles").hidden = lessons.length === 1;
  byId("puzzles").onchange = (event) => show(event.target.selectedIndex, 0);
  document.querySelector("main").hidden = false;
  window.onhashchange = showAddressed;
  showAddressed();
}

if (lessons.length > 0) start();
else byId("empty").hidden = false;

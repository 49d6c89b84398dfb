// Plays the puzzle that the markup describes. A cell is its number in reading order, and each
// listed word comes with its paths.
"use strict";

/** @typedef {{ row: number, col: number }} Point In cells, with whole numbers at their centres. */
/** @typedef {{ item: HTMLElement, paths: number[][], found: number[][] }} Word */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

const grid = byId("grid");
const cells = all("[data-row]");
/**
 * @type {{ rows: number, cols: number, steps: [number, number][], turns: boolean, wraps: boolean,
 *   key: string, isSolved: boolean, progress: string, won: string }}
 */
const puzzle = JSON.parse(grid.dataset.puzzle ?? "");
/** @type {Word[]} */
const words = all("[data-paths]").map((item) => ({
  item,
  paths: JSON.parse(item.dataset.paths ?? ""),
  found: [],
}));
/** The cells being drawn. After a tap, this is the first end alone. @type {number[]} */
let trail = [];
/** @type {{ pointer: number, start: number, tapped: number[], hasMoved: boolean } | undefined} */
let drag;

/** @param {number} cell @returns {Point} */
const pointOf = (cell) => ({ row: Math.floor(cell / puzzle.cols), col: cell % puzzle.cols });
/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.row - b.row, a.col - b.col);
/** @param {number[]} path */
const spelling = (path) => path.map((cell) => cells[cell]?.textContent || "?").join(" ");
/** @param {number[]} path */
const endsOf = (path) => [path[0], path[path.length - 1]].sort().join();

/** The nearest cell, or -1 outside the grid. @param {Point} point */
function cellAt(point) {
  const [row, col] = [Math.round(point.row), Math.round(point.col)];
  const isInside = row >= 0 && row < puzzle.rows && col >= 0 && col < puzzle.cols;
  return isInside ? row * puzzle.cols + col : -1;
}

/** The straight line from `start` that passes nearest `point`. @param {number} start @param {Point} point */
function lineTowards(start, point) {
  const from = pointOf(start);
  const along = (/** @type {number[]} */ [down, across]) =>
    ((point.row - from.row) * down + (point.col - from.col) * across) / Math.hypot(down, across);
  const [down, across] = puzzle.steps.reduce((a, b) => (along(b) > along(a) ? b : a));
  const length = along([down, across]) / Math.hypot(down, across);
  const wrapped = (/** @type {number} */ at, /** @type {number} */ size) =>
    puzzle.wraps ? ((at % size) + size) % size : at;
  const path = [start];
  for (let step = 1; step <= Math.round(length); step++) {
    const row = wrapped(from.row + step * down, puzzle.rows);
    const cell = cellAt({ row, col: wrapped(from.col + step * across, puzzle.cols) });
    if (cell < 0 || cell === start) break;
    path.push(cell);
  }
  const ahead = Math.min(length - (path.length - 1), 0.5);
  return { path, ahead: { row: ahead * down, col: ahead * across } };
}

/** Leads the trail to `target`. Going back along it takes it up again. @param {number} target */
function bendTowards(target) {
  const miss = (/** @type {number} */ cell) => distance(pointOf(cell), pointOf(target));
  while (trail[trail.length - 1] !== target) {
    const { row, col } = pointOf(trail[trail.length - 1]);
    const near = puzzle.steps.map(([down, across]) => cellAt({ row: row + down, col: col + across }));
    const next = near.filter((cell) => cell >= 0).reduce((a, b) => (miss(b) < miss(a) ? b : a));
    trail = trail.includes(next) ? trail.slice(0, trail.indexOf(next) + 1) : [...trail, next];
  }
}

/** A band along `path`, with a stub out of each edge that it crosses. @param {number[]} path */
function outline(path, ahead = { row: 0, col: 0 }) {
  const points = path.map(pointOf);
  const stub = (/** @type {number} */ gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap) * 0.4;
  const parts = points.map(({ row, col }, index) => {
    const last = points[index - 1];
    if (!last) return `M${col} ${row}`;
    if (distance(last, { row, col }) < 1.5) return `L${col} ${row}`;
    const [down, across] = [stub(row - last.row), stub(col - last.col)];
    return `l${across} ${down}M${col - across} ${row - down}L${col} ${row}`;
  });
  return `${parts.join("")}l${ahead.col} ${ahead.row}`;
}

/** @param {string} shape @param {string} hue */
function band(shape, hue) {
  return ["edge", "fill"].map((part) => {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", shape);
    path.setAttribute("class", `${part} ${hue}`);
    return path;
  });
}

/** @param {Point} [ahead] How far the finger is past the last cell. */
function drawTrail(ahead) {
  byId("trail").replaceChildren(...(trail.length ? band(outline(trail, ahead), "drawn") : []));
  byId("spelt").textContent = trail.length > 1 ? spelling(trail).replaceAll(" ", "") : "";
  all("[aria-selected]").forEach((cell) => cell.removeAttribute("aria-selected"));
  trail.forEach((cell) => cells[cell].setAttribute("aria-selected", "true"));
}

function drawFinds() {
  const found = words.filter((word) => word.found.length);
  const bands = found.flatMap(({ item, found }) =>
    found.flatMap((path) => band(outline(path), item.dataset.hue ?? "")),
  );
  byId("finds").replaceChildren(...bands);
  words.forEach((word) => word.item.classList.toggle("found", word.found.length > 0));
  const isWon = found.length === words.length && found.length > 0;
  document.body.classList.toggle("won", isWon);
  const sentence = isWon && found.length > 1 ? puzzle.won : puzzle.progress;
  byId("progress").textContent = sentence
    .replace("{found}", String(found.length))
    .replace("{all}", String(words.length));
}

/** Marks the word that `path` spells, or else one that has its `ends`. @param {number[]} path */
function mark(path, ends = path) {
  const spellings = [spelling(path), spelling([...path].reverse())];
  const open = words.filter((word) => !word.found.length);
  const spelt = open.find((word) => spellings.includes(spelling(word.paths[0])));
  const hasEnds = (/** @type {number[]} */ own) => endsOf(own) === endsOf(ends);
  const word = spelt ?? open.find((word) => word.paths.some(hasEnds));
  if (word) word.found = spelt ? [path] : word.paths.filter(hasEnds).slice(0, 1);
  return word;
}

/** @param {number[]} path @param {number[]} ends */
function claim(path, ends) {
  const word = mark(path, ends);
  trail = [];
  drawTrail();
  if (!word) return false;
  drawFinds();
  const name = word.item.querySelector(".word")?.textContent;
  const message = document.body.classList.contains("won") ? byId("message").textContent : "";
  byId("heard").textContent = `${name}. ${byId("progress").textContent}. ${message}`;
  store();
  return true;
}

/** A tap, a click or Space: the first end of a word, or its last. @param {number} cell */
function choose(cell) {
  if (trail.length) {
    const [start, line] = [trail[0], lineTowards(trail[0], pointOf(cell)).path];
    const path = [trail, line].find((path) => path[path.length - 1] === cell);
    // Two cells that are in no line were more likely a slip and a fresh start.
    if (claim(path ?? [], [start, cell]) || path) return;
  }
  trail = [cell];
  drawTrail();
}

/** Draws from the first end to `point`. @param {Point} point */
function follow(point) {
  if (puzzle.turns) {
    // Only the middle of a cell counts, so that a finger can pass between two at a corner.
    const cell = cellAt(point);
    if (cell >= 0 && distance(point, pointOf(cell)) < 0.45) bendTowards(cell);
    drawTrail();
  } else {
    const { path, ahead } = lineTowards(trail[0], point);
    trail = path;
    drawTrail(ahead);
  }
}

/** @param {PointerEvent} event @returns {Point} */
function pointUnder({ clientX, clientY }) {
  const { left, top, width, height } = grid.getBoundingClientRect();
  return {
    row: ((clientY - top) / height) * puzzle.rows - 0.5,
    col: ((clientX - left) / width) * puzzle.cols - 0.5,
  };
}

// Storage may be blocked, full or tampered with, and the game then goes on without it.
function store() {
  try {
    if (!puzzle.isSolved) localStorage.setItem(puzzle.key, JSON.stringify(words.flatMap((word) => word.found)));
  } catch {
    return;
  }
}

function restore() {
  try {
    for (const path of JSON.parse(localStorage.getItem(puzzle.key) ?? "[]")) mark(path, []);
  } catch {
    return;
  }
}

grid.addEventListener("pointerdown", (event) => {
  const start = cellAt(pointUnder(event));
  if (!event.isPrimary || event.button !== 0 || start < 0) return;
  grid.setPointerCapture(event.pointerId);
  drag = { pointer: event.pointerId, start, tapped: trail.slice(0, 1), hasMoved: false };
  trail = [start];
  drawTrail();
});

grid.addEventListener("pointermove", (event) => {
  if (drag?.pointer !== event.pointerId) return;
  follow(pointUnder(event));
  drag.hasMoved ||= trail.length > 1;
});

grid.addEventListener("pointerup", (event) => {
  if (drag?.pointer !== event.pointerId) return;
  const { start, tapped, hasMoved } = drag;
  drag = undefined;
  if (hasMoved) {
    claim(trail, [start, cellAt(pointUnder(event))]);
  } else {
    trail = tapped;
    choose(start);
  }
});

grid.addEventListener("pointercancel", () => {
  [drag, trail] = [undefined, []];
  drawTrail();
});

// A screen reader clicks with no pointer.
grid.addEventListener("click", (event) => {
  const cell = cells.indexOf(/** @type {HTMLElement} */ (event.target));
  if (event.detail === 0 && cell >= 0) choose(cell);
});

// Tab comes back to the cell that was left.
grid.addEventListener("focusin", (event) => {
  all("[tabindex='0']").forEach((cell) => (cell.tabIndex = -1));
  /** @type {HTMLElement} */ (event.target).tabIndex = 0;
});

grid.addEventListener("keydown", (event) => {
  const cell = cells.indexOf(/** @type {HTMLElement} */ (event.target));
  const { row, col } = pointOf(cell);
  /** @type {Record<string, Point | undefined>} */
  const moves = {
    ArrowUp: { row: row - 1, col },
    ArrowDown: { row: row + 1, col },
    ArrowLeft: { row, col: col - 1 },
    ArrowRight: { row, col: col + 1 },
    Home: { row, col: 0 },
    End: { row, col: puzzle.cols - 1 },
  };
  const move = moves[event.key];
  if (event.ctrlKey || event.altKey || event.metaKey || drag) return;
  if (move) {
    cells[cellAt(move)]?.focus();
    if (trail.length) follow(cellAt(move) < 0 ? { row, col } : move);
  } else if (event.key === " " || event.key === "Enter") {
    choose(cell);
  } else if (event.key === "Escape") {
    claim([], []);
  } else {
    return;
  }
  event.preventDefault();
});

byId("again").addEventListener("click", () => {
  words.forEach((word) => (word.found = []));
  claim([], []);
  drawFinds();
  byId("heard").textContent = byId("progress").textContent;
  store();
});

if (puzzle.isSolved) words.forEach((word) => (word.found = word.paths));
else restore();
drawFinds();

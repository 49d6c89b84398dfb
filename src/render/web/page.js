// Plays the puzzle that the markup describes. A cell is its number in reading order, and each
// listed word comes with its paths. It uses nothing that Safari 14 lacks.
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
 *   key: string, isSolved: boolean, progress: string, won: string, sure: string, found: string }}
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
/** What was drawn of a word that wraps, before this stroke. @type {number[]} */
let earlier = [];
/** By pointer, the cell where each went down that has not yet moved. @type {Map<number, number>} */
const pressed = new Map();
/** The pointer that is drawing. @type {number | undefined} */
let tracing;
let isStored = !puzzle.isSolved;

/** @param {number} cell @returns {Point} */
const pointOf = (cell) => ({ row: Math.floor(cell / puzzle.cols), col: cell % puzzle.cols });
/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.row - b.row, a.col - b.col);
/** Empty for a hole. @param {number} cell */
const letterOf = (cell) => cells[cell]?.textContent ?? "";
/** @param {number[]} path */
const spelling = (path) => path.map(letterOf).join(" ");
/** @param {number[]} path */
const lastOf = (path) => path[path.length - 1];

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
  while (lastOf(trail) !== target) {
    const { row, col } = pointOf(lastOf(trail));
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

/** @param {string} id @param {Element[]} children */
function fill(id, children) {
  byId(id).textContent = "";
  children.forEach((child) => byId(id).append(child));
}

/** @param {Point} [ahead] How far the finger is past the last cell. */
function drawTrail(ahead) {
  const parts = [earlier, trail].filter((part) => part.length);
  fill("trail", parts.flatMap((part) => band(outline(part, part === trail ? ahead : undefined), "drawn")));
  const drawn = parts.flat();
  byId("spelt").textContent = drawn.length > 1 ? drawn.map(letterOf).join("") : "";
  all("[aria-selected]").forEach((cell) => cell.removeAttribute("aria-selected"));
  drawn.forEach((cell) => cells[cell].setAttribute("aria-selected", "true"));
}

function dropTrail() {
  [earlier, trail] = [[], []];
  drawTrail();
}

function drawFinds() {
  const found = words.filter((word) => word.found.length);
  const bands = found.flatMap(({ item, found }) =>
    found.flatMap((path) => band(outline(path), item.dataset.hue ?? "")),
  );
  fill("finds", bands);
  words.forEach((word) => word.item.classList.toggle("found", word.found.length > 0));
  labelFinds(found);
  const isWon = found.length === words.length && found.length > 0;
  document.body.classList.toggle("won", isWon);
  const sentence = isWon && found.length > 1 ? puzzle.won : puzzle.progress;
  byId("progress").textContent = sentence
    .replace("{found}", String(found.length))
    .replace("{all}", String(words.length));
}

/** A screen reader sees neither a band nor a line through a word. @param {Word[]} found */
function labelFinds(found) {
  all("li .unseen").forEach((label) => label.remove());
  cells.forEach((cell) => cell.removeAttribute("aria-label"));
  for (const word of found) {
    const label = document.createElement("span");
    label.className = "unseen";
    label.textContent = `, ${puzzle.found}`;
    word.item.append(label);
    for (const cell of word.found.flat()) {
      cells[cell].setAttribute("aria-label", `${letterOf(cell)}, ${puzzle.found}`);
    }
  }
}

/** Whether `path` is part of a longer word's, as `sun` is of `sunflower`. @param {number[]} path */
function isNested(path) {
  const holdsIt = (/** @type {number[]} */ other) =>
    other.length > path.length && path.every((cell) => other.includes(cell));
  return words.some((word) => word.paths.some(holdsIt));
}

/** A nested path does not count for a word that has a place of its own. @param {Word} word @param {number[]} path */
const counts = (word, path) => !isNested(path) || word.paths.every(isNested);

/** The word that `path` spells: forwards if any does, so that `part` is not `trap`. @param {number[]} path */
function wordAlong(path) {
  for (const way of [path, [...path].reverse()]) {
    const word = words.find((word) => spelling(word.paths[0]) === spelling(way) && counts(word, way));
    if (word) return { word, path: way };
  }
  return undefined;
}

/** A word still to find that has these ends, the one that starts at `first` if there are two. @param {number} first @param {number} last */
function wordBetween(first, last) {
  for (const [start, end] of [[first, last], [last, first]]) {
    for (const word of words.filter((word) => !word.found.length)) {
      const path = word.paths.find((own) => own[0] === start && lastOf(own) === end && counts(word, own));
      if (path) return { word, path };
    }
  }
  return undefined;
}

/** Marks the word along `path`, or else one from any of the `starts` to `end`. @param {number[]} path @param {number[]} starts @param {number} end */
function claim(path, starts, end) {
  load();
  const find = wordAlong(path) ?? starts.map((start) => wordBetween(start, end)).find(Boolean);
  if (!find) return false;
  if (!find.word.found.length) find.word.found = [find.path];
  store();
  dropTrail();
  drawFinds();
  const name = find.word.item.querySelector(".word")?.textContent;
  const message = document.body.classList.contains("won") ? byId("message").textContent : "";
  byId("heard").textContent = `${name}. ${byId("progress").textContent}. ${message}`;
  return true;
}

/** A tap, a click or Space: the first end of a word, or its last. @param {number} cell */
function choose(cell) {
  const start = [...earlier, ...trail][0];
  if (start !== undefined) {
    const path = [trail, lineTowards(start, pointOf(cell)).path].find((path) => lastOf(path) === cell);
    if (claim(path ?? [], [start], cell)) return;
    // Two cells that are in no line were more likely a slip and a fresh start.
    if (path) return dropTrail();
  }
  [earlier, trail] = [[], [cell]];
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

/** @param {number} cell */
function isAtAnEdge(cell) {
  const { row, col } = pointOf(cell);
  return row === 0 || col === 0 || row === puzzle.rows - 1 || col === puzzle.cols - 1;
}

/** A word that wraps is traced in two strokes, so one that ends at an edge stays. @param {number} under */
function endStroke(under) {
  const end = lastOf(trail);
  if (claim(trail, [trail[0]], under) || claim([], earlier.slice(0, 1), end)) return;
  [earlier, trail] = [puzzle.wraps && isAtAnEdge(end) ? trail : [], []];
  drawTrail();
}

/** @param {PointerEvent} event @returns {Point} */
function pointUnder({ clientX, clientY }) {
  const { left, top, width, height } = grid.getBoundingClientRect();
  return {
    row: ((clientY - top) / height) * puzzle.rows - 0.5,
    col: ((clientX - left) / width) * puzzle.cols - 0.5,
  };
}

/** The first letter from `from` on, past any holes, or -1. @param {Point} from @param {number} down @param {number} across @returns {number} */
function firstLetter(from, down, across) {
  const cell = cellAt(from);
  if (cell < 0 || letterOf(cell)) return cell;
  return firstLetter({ row: from.row + down, col: from.col + across }, down, across);
}

// The storage has the last word, since another tab may have changed it. If it is blocked or full,
// the game goes on without it.
function store() {
  try {
    if (isStored) localStorage.setItem(puzzle.key, JSON.stringify(words.flatMap((word) => word.found)));
  } catch {
    isStored = false;
  }
}

function load() {
  try {
    if (!isStored) return;
    const own = localStorage.getItem(puzzle.key);
    const finds = own === null ? findsOfVersion1() : findsIn(own);
    words.forEach((word) => (word.found = []));
    for (const find of finds) if (find) find.word.found = [find.path];
  } catch {
    isStored = false;
  }
}

/** What each stored path is here, if anything. @param {string | null} json */
function findsIn(json) {
  try {
    return /** @type {number[][]} */ (JSON.parse(json ?? "")).map(wordAlong);
  } catch {
    return [];
  }
}

/** They are under another key, and are known by being words of this grid. */
function findsOfVersion1() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith("word_search 1 "));
  const stored = keys.map((key) => findsIn(localStorage.getItem(key)));
  return stored.filter((finds) => finds.filter(Boolean).length * 2 > finds.length).flat();
}

grid.addEventListener("pointerdown", (event) => {
  const start = cellAt(pointUnder(event));
  if (event.button !== 0 || !letterOf(start) || tracing !== undefined) return;
  grid.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, start);
});

// The first finger to leave its cell draws, and any other is only resting.
grid.addEventListener("pointermove", (event) => {
  const [start, point] = [pressed.get(event.pointerId), pointUnder(event)];
  if (start !== undefined && distance(point, pointOf(start)) > 0.7) {
    pressed.clear();
    tracing = event.pointerId;
    [earlier, trail] = [puzzle.wraps ? [...earlier, ...trail] : [], [start]];
  }
  if (tracing === event.pointerId) follow(point);
});

grid.addEventListener("pointerup", (event) => {
  const start = pressed.get(event.pointerId);
  pressed.delete(event.pointerId);
  if (start !== undefined) choose(start);
  if (tracing !== event.pointerId) return;
  tracing = undefined;
  endStroke(cellAt(pointUnder(event)));
});

grid.addEventListener("pointercancel", (event) => {
  pressed.delete(event.pointerId);
  if (tracing !== event.pointerId) return;
  tracing = undefined;
  dropTrail();
});

// A screen reader clicks with no pointer.
grid.addEventListener("click", (event) => {
  const cell = cells.indexOf(/** @type {HTMLElement} */ (event.target));
  if (event.detail === 0 && letterOf(cell)) choose(cell);
});

// Tab comes back to the cell that was left.
grid.addEventListener("focusin", (event) => {
  all("#grid [tabindex='0']").forEach((cell) => (cell.tabIndex = -1));
  /** @type {HTMLElement} */ (event.target).tabIndex = 0;
});

grid.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || tracing !== undefined) return;
  const cell = cells.indexOf(/** @type {HTMLElement} */ (event.target));
  const { row, col } = pointOf(cell);
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowUp: firstLetter({ row: row - 1, col }, -1, 0),
    ArrowDown: firstLetter({ row: row + 1, col }, 1, 0),
    ArrowLeft: firstLetter({ row, col: col - 1 }, 0, -1),
    ArrowRight: firstLetter({ row, col: col + 1 }, 0, 1),
    Home: firstLetter({ row, col: 0 }, 0, 1),
    End: firstLetter({ row, col: puzzle.cols - 1 }, 0, -1),
  };
  const target = targets[event.key];
  if (target !== undefined) {
    cells[target]?.focus();
    if (trail.length && target >= 0) follow(pointOf(target));
  } else if (event.key === " " || event.key === "Enter") {
    choose(cell);
  } else if (event.key === "Escape") {
    dropTrail();
  } else {
    return;
  }
  event.preventDefault();
});

byId("again").addEventListener("click", () => {
  const hasFinds = !puzzle.isSolved && words.some((word) => word.found.length);
  if (hasFinds && !window.confirm(puzzle.sure)) return;
  words.forEach((word) => (word.found = []));
  store();
  dropTrail();
  drawFinds();
  byId("heard").textContent = byId("progress").textContent;
});

window.addEventListener("storage", () => {
  load();
  drawFinds();
});

document.body.classList.add("scripted");
if (puzzle.isSolved) words.forEach((word) => (word.found = word.paths));
load();
drawFinds();

// Draws the table, and steps through a game. Names and comments only ever become text nodes.

/** @typedef {{cells: string[], problem: string | null, entrant: number | null}} Row */
/** @typedef {{title: string, entrants: number[], result: string, frames: string}} Game */
/** @typedef {{picture: string, caption: string}} Frame */

const ESCAPE = "\u001b[";

/** @param {string} id */
const byId = (id) => document.getElementById(id);

/** @type {{title: string, headings: string[], rows: Row[], alike: string[]}} */
const table = JSON.parse(byId("table").textContent);
/** @type {Game[]} */
const games = [...document.querySelectorAll("script.game")].map((data) => JSON.parse(data.textContent));
/** @type {Frame[]} */
let frames = [];

/** @param {string} tag @param {string} text */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function drawTable() {
  byId("title").textContent = table.title;
  const head = document.querySelector("thead").insertRow();
  head.append(...table.headings.map((heading) => element("th", heading)));
  for (const row of table.rows) drawRow(row);
  byId("alike").hidden = table.alike.length === 0;
  document.querySelector("#alike ul").append(...table.alike.map((sentence) => element("li", sentence)));
}

/** @param {Row} row */
function drawRow(row) {
  const line = document.querySelector("tbody").insertRow();
  for (const [column, cell] of row.cells.entries()) {
    line.appendChild(element("td", cell)).dataset.heading = table.headings[column];
  }
  if (row.entrant !== null) {
    const button = element("button", row.cells[1]);
    button.addEventListener("click", () => {
      listGames(row, line);
      byId("viewer").scrollIntoView({ block: "nearest" });
    });
    line.cells[1].replaceChildren(button);
  }
  if (row.problem === null) return;
  const hasRoom = row.cells.length < table.headings.length;
  const place = hasRoom ? line : document.querySelector("tbody").insertRow();
  if (!hasRoom) place.append(element("td", ""), element("td", ""));
  place.append(Object.assign(element("td", row.problem, "problem"), { colSpan: table.headings.length - 2 }));
}

/** @param {Row} row @param {HTMLElement} line */
function listGames(row, line) {
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line.setAttribute("aria-current", "true");
  byId("viewer").hidden = false;
  byId("whose").textContent = `Games of ${row.cells[1]}`;
  const own = [...games.entries()].filter(([, game]) => game.entrants.includes(row.entrant));
  byId("games").replaceChildren(...own.map(([place, game]) => new Option(`${game.title}: ${game.result}`, place)));
  openGame();
}

async function openGame() {
  const chosen = byId("games").value;
  const game = games[chosen];
  const bytes = Uint8Array.from(atob(game.frames), (letter) => letter.charCodeAt(0));
  const unpacked = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  // Another may have been chosen meanwhile.
  if (byId("games").value !== chosen) return;
  frames = unpacked;
  byId("result").textContent = game.result;
  byId("ply").max = frames.length - 1;
  show(frames.length - 1);
}

/** @param {number} wanted */
function show(wanted) {
  if (frames.length === 0) return;
  const ply = Math.max(0, Math.min(frames.length - 1, wanted));
  byId("ply").value = ply;
  byId("caption").textContent = `${ply} of ${frames.length - 1}. ${frames[ply].caption}`;
  byId("board").replaceChildren(...styled(frames[ply].picture));
}

/** Turns a terminal's style codes into classes. @param {string} picture */
function styled(picture) {
  const [plain, ...pieces] = picture.split(ESCAPE);
  const spans = [element("span", plain)];
  let classes = "";
  for (const piece of pieces) {
    const end = piece.indexOf("m");
    const code = piece.slice(0, end);
    classes = code === "0" ? "" : `${classes} sgr-${code}`;
    spans.push(element("span", piece.slice(end + 1), classes));
  }
  return spans;
}

const shown = () => Number(byId("ply").value);

byId("games").addEventListener("change", openGame);
byId("ply").addEventListener("input", () => show(shown()));
byId("first").addEventListener("click", () => show(0));
byId("back").addEventListener("click", () => show(shown() - 1));
byId("next").addEventListener("click", () => show(shown() + 1));
byId("last").addEventListener("click", () => show(frames.length));
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step === undefined || event.altKey || event.target === byId("ply")) return;
  event.preventDefault();
  show(shown() + step);
});

drawTable();
const best = table.rows.find((row) => row.entrant !== null);
if (best) listGames(best, document.querySelector("tbody button").closest("tr"));

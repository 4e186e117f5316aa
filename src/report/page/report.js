"use strict";
// The table of variants. Only one page of rows is in the document, which keeps it quick.
const PAGE = 25;
const element = (id) => document.getElementById(id);
const { columns, rows } = JSON.parse(element("data").textContent);
const text = (cell) => (Array.isArray(cell) ? cell[1] : cell);
const folded = (words) => words.normalize("NFKC").toLowerCase();
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// A filter looks at a row's number and its words, not at its figures.
const entries = rows.map((cells) => ({
  cells,
  words: folded(cells.filter((cell, column) => column === 0 || !Array.isArray(cell)).map(text).join("\n")),
}));
let first = 0;

function matching() {
  // Each phrase must start a word, so that "fair" does not find "unfair", and "12" must be all of a number.
  const phrases = folded(element("filter").value).split(/[,;、]/).map((phrase) => phrase.trim()).filter(Boolean);
  const patterns = phrases.map((phrase) => {
    const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    return new RegExp(`(?:^|[^a-z0-9不])${literal}${/\d$/.test(phrase) ? "(?!\\d)" : ""}`);
  });
  return entries.filter((entry) => patterns.every((pattern) => pattern.test(entry.words)));
}

function draw() {
  const found = matching();
  const last = Math.min(first + PAGE, found.length);
  element("table").tBodies[0].replaceChildren(
    ...found.slice(first, last).map(({ cells }) => {
      const row = document.createElement("tr");
      for (const cell of cells) row.insertCell().textContent = text(cell);
      return row;
    }),
  );
  const numbers = [Math.min(first + 1, last), last, found.length];
  element("count").textContent = element("count").dataset.words.replace(/%(\d)/g, (_, at) => numbers[at - 1].toLocaleString("en"));
  element("previous").disabled = first === 0;
  element("next").disabled = last === found.length;
}

function sortBy(column, heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  entries.sort(({ cells: { [column]: a } }, { cells: { [column]: b } }) => {
    if (a === "" || b === "") return (a === "") - (b === "");
    return sign * (Array.isArray(a) ? a[0] - b[0] : collator.compare(a, b));
  });
  turnTo(0);
}

function turnTo(row) {
  first = row;
  draw();
}

columns.forEach((name, column) => {
  const heading = element("table").tHead.rows[0].appendChild(document.createElement("th"));
  heading.appendChild(document.createElement("button")).textContent = name;
  heading.addEventListener("click", () => sortBy(column, heading));
});
element("filter").addEventListener("input", () => turnTo(0));
element("previous").addEventListener("click", () => turnTo(first - PAGE));
element("next").addEventListener("click", () => turnTo(first + PAGE));
draw();

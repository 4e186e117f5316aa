"use strict";
// The table of variants. Only one page of rows is in the document, which keeps it quick.
const PAGE = 25;
// Paper has room for the first columns, which hold the goal's figures.
const PRINTED_COLUMNS = 9;
const element = (id) => document.getElementById(id);
const { columns, rows, featured, facets } = JSON.parse(element("data").textContent);
const words = element("variants").dataset;
const text = (cell) => (Array.isArray(cell) ? cell[1] : cell);
const folded = (phrase) => phrase.normalize("NFKC").toLowerCase();
const filled = (sentence, numbers) => sentence.replace(/%(\d)/g, (_, at) => numbers[at - 1].toLocaleString("en"));
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The words that are typed look at a row's number and its words, not at its figures.
const entries = rows.map((cells, index) => ({
  cells,
  index,
  words: folded(cells.filter((cell, column) => column === 0 || !Array.isArray(cell)).map(text).join("\n")),
  phrases: facets.flatMap((facet) => facet.phrases?.[facet.rows[index]] ?? []).map(folded),
}));
// Each filter gives a test of an entry, or nothing while it is empty.
const filters = [];
let view = { first: 0, column: null, sign: 1 };

function addWordFilter() {
  filters.push(() => {
    // Each phrase must start a word, so that "fair" does not find "unfair", and "12" must be all of a number.
    const phrases = folded(element("filter").value).split(/[,;、]/).map((phrase) => phrase.trim()).filter(Boolean);
    const patterns = phrases.map((phrase) => {
      const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
      return new RegExp(`(?:^|[^a-z0-9不])${literal}${/\d$/.test(phrase) ? "(?!\\d)" : ""}`);
    });
    const isFound = (entry, phrase, place) => patterns[place].test(entry.words) || entry.phrases.includes(phrase);
    return (entry) => phrases.every((phrase, place) => isFound(entry, phrase, place));
  });
}

function addChoice(name, values, valueOf) {
  const options = values.map((value, place) => make("option", { value: place }, value));
  options.sort((a, b) => collator.compare(a.textContent, b.textContent));
  const select = make("select", { ariaLabel: name }, make("option", { value: "" }, words.any), ...options);
  element("facets").append(make("div", {}, make("span", {}, name), select));
  filters.push(() => select.value && ((entry) => valueOf(entry) === Number(select.value)));
}

function addRange(name, numberOf) {
  const end = (which) => make("input", { type: "number", step: "any", placeholder: which, ariaLabel: `${name} ${which}` });
  const from = end(words.from);
  const to = end(words.to);
  element("facets").append(make("div", {}, make("span", {}, name), from, to));
  filters.push(() => from.value && ((entry) => (numberOf(entry) ?? NaN) >= from.valueAsNumber));
  filters.push(() => to.value && ((entry) => (numberOf(entry) ?? NaN) <= to.valueAsNumber));
}

function addColumnFilter(name, column) {
  if (rows.some((cells) => Array.isArray(cells[column]))) {
    return addRange(name, ({ cells }) => (Array.isArray(cells[column]) ? cells[column][0] : null));
  }
  const values = [...new Set(rows.map((cells) => cells[column]))].filter(Boolean);
  addChoice(name, values, ({ cells }) => values.indexOf(cells[column]));
}

function matching() {
  const tests = filters.map((filter) => filter()).filter(Boolean);
  const found = entries.filter((entry) => tests.every((test) => test(entry)));
  const { column, sign } = view;
  if (column === null) return found;
  return found.sort(({ cells: { [column]: a } }, { cells: { [column]: b } }) => {
    if (a === "" || b === "") return (a === "") - (b === "");
    return sign * (Array.isArray(a) ? a[0] - b[0] : collator.compare(a, b));
  });
}

const tableRow = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, text(cell))));

function drawForPaper(onScreen) {
  const isChosen = view.first > 0 || view.column !== null || filters.some((filter, place) => place > 0 && filter());
  const printed = [...new Set([...entries.slice(0, featured), ...(isChosen || !featured || element("filter").value ? onScreen : [])])];
    const part = (cells) => cells.slice(0, PRINTED_COLUMNS);
  const body = make("tbody", {}, ...printed.map(({ cells }) => tableRow("td", part(cells))));
  const parts = [make("table", {}, make("thead", {}, tableRow("th", part(columns))), body)];
  if (printed.length < rows.length || columns.length > PRINTED_COLUMNS) {
    parts.unshift(make("p", {}, filled(words.printed, [printed.length, rows.length])));
  }
element("paper").replaceChildren(...parts);
}

function draw() {
  const found = matching();
  const { first, column, sign } = view;
  const shown = found.slice(first, first + PAGE);
  const last = first + shown.length;
  element("table").tBodies[0].replaceChildren(...shown.map(({ cells }) => tableRow("td", cells)));
  [...element("table").tHead.rows[0].cells].forEach((heading, own) => {
    heading.ariaSort = own !== column ? null : sign > 0 ? "ascending" : "descending";
  });
  element("count").textContent = filled(words.count, [Math.min(first + 1, last), last, found.length]);
  element("previous").disabled = first === 0;
  element("next").disabled = last === found.length;
  drawForPaper(shown);
}

const controls = () => [...element("variants").querySelectorAll("input, select")];

// The history entry keeps the filter, so that Back and a reload bring it back.
function remember() {
  history.replaceState({ view, values: controls().map((control) => control.value) }, "");
}

function recall() {
  const saved = history.state;
  if (saved?.values.length === controls().length) {
    view = saved.view;
    controls().forEach((control, index) => (control.value = saved.values[index]));
    element("facets").parentNode.open ||= saved.values.slice(1).some(Boolean);
  }
  draw();
}

function show(changes) {
  view = { ...view, first: 0, ...changes };
  remember();
  draw();
}

addWordFilter();
for (const facet of facets) {
  const valueOf = (entry) => facet.rows[entry.index];
  if (facet.kind === "choice") addChoice(facet.name, facet.values, valueOf);
  else addRange(facet.name, valueOf);
}
columns.forEach((name, column) => {
  const heading = make("th", {}, make("button", {}, name));
  heading.addEventListener("click", () => show({ column, sign: view.column === column ? -view.sign : 1 }));
  element("table").tHead.rows[0].append(heading);
  if (column > 1) addColumnFilter(name, column);
});
element("variants").addEventListener("input", () => show({}));
element("previous").addEventListener("click", () => show({ first: view.first - PAGE }));
element("next").addEventListener("click", () => show({ first: view.first + PAGE }));
element("clear").addEventListener("click", () => {
  controls().forEach((control) => (control.value = ""));
  show({});
});
addEventListener("pageshow", recall);
addEventListener("hashchange", remember);
recall();

// Paper cannot be unfolded. Tables of figures stay folded, since their charts say the same.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open], .figures)")];
  unfolded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));

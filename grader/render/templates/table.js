// The search, the filter and the order live in the address, so Back and a bookmark keep them.
const table = document.getElementById("students");
const body = table.tBodies[0];
const headings = [...table.tHead.rows[0].cells];
const search = document.getElementById("filter");
const everyone = document.getElementById("everyone");
const filters = [...document.querySelectorAll("button[data-tag]")];
const wordsByTag = new Map(filters.map((button) => [button.dataset.tag, button.dataset.words]));

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const byText = new Intl.Collator(undefined, { numeric: true }).compare;
const score = (text) => (text ? parseFloat(text) : -1); // no score sorts below zero
const byScore = (a, b) => score(a) - score(b);

const rows = [...body.rows].map((element) => {
  const cells = [...element.cells].slice(0, -1).map((cell) => cell.textContent);
  const tags = element.dataset.tags.split(" ");
  const words = [...cells, element.dataset.logins, ...tags.map((tag) => wordsByTag.get(tag))];
  return { element, cells, tags, text: plain(words.join(" ")) };
});

let view;

function showFiltered() {
  const words = plain(view.get("search") ?? "").split(/\s+/);
  const only = view.get("only");
  let count = 0;
  for (const row of rows) {
    const fits = words.every((word) => row.text.includes(word)) && (!only || row.tags.includes(only));
    row.element.hidden = !fits;
    if (fits) count++;
  }
  for (const button of filters) button.ariaPressed = String(button.dataset.tag === only);
  const reasons = [wordsByTag.get(only), view.get("search") && `“${view.get("search")}”`];
  const shown = [`${count} of ${rows.length}`, ...reasons.filter(Boolean)];
  document.getElementById("shown").value = shown.join(" · ");
  everyone.hidden = !only && !view.get("search");
}

function showSorted() {
  const column = view.get("sort");
  const order = view.get("order") === "descending" ? "descending" : "ascending";
  if (rows[0]?.cells[column] === undefined) return;
  const compare = headings[column].classList.contains("number") ? byScore : byText;
  const sign = order === "ascending" ? 1 : -1;
  headings.forEach((heading, index) => (heading.ariaSort = index === Number(column) ? order : null));
  const sorted = rows.toSorted((a, b) => sign * compare(a.cells[column], b.cells[column]));
  body.replaceChildren(); // moving rows within a full table is far slower
  for (const row of sorted) body.append(row.element);
}

function change(values) {
  for (const [name, value] of Object.entries(values)) {
    if (value) view.set(name, value);
    else view.delete(name);
  }
  if ("sort" in values) showSorted();
  else showFiltered();
  history.replaceState(null, "", `#${view}`);
}

function restore() {
  view = new URLSearchParams(location.hash.slice(1));
  search.value = view.get("search") ?? "";
  showSorted();
  showFiltered();
}

function goTo(element) {
  element.focus({ preventScroll: true });
  element.scrollIntoView();
}

search.addEventListener("input", () => change({ search: search.value }));

everyone.addEventListener("click", () => {
  search.value = "";
  change({ search: "", only: "" });
  search.focus();
});

for (const button of filters) {
  button.addEventListener("click", () => {
    search.value = "";
    change({ search: "", only: view.get("only") === button.dataset.tag ? "" : button.dataset.tag });
    goTo(search);
  });
}

headings.forEach((heading, column) => {
  heading.querySelector("button")?.addEventListener("click", () => {
    const order = heading.ariaSort === "ascending" ? "descending" : "ascending";
    change({ sort: String(column), order });
  });
});

// Followed as usual, a link within the page would replace the view in the address.
for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goTo(document.getElementById(link.hash.slice(1)));
  });
}

addEventListener("hashchange", restore);
restore();

const table = document.getElementById("students");
const body = table.tBodies[0];
const headings = [...table.tHead.rows[0].cells];
const rows = [...body.rows].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent);
  return { element, cells, text: cells.join(" ").toLowerCase() };
});
const byText = new Intl.Collator(undefined, { numeric: true }).compare;
const byScore = (a, b) => (a || -1) - (b || -1); // no score sorts below zero

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const compare = heading.classList.contains("number") ? byScore : byText;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    body.replaceChildren(); // moving rows within a full table is far slower
    rows.forEach((row) => body.append(row.element));
  });
});

document.getElementById("filter").addEventListener("input", (event) => {
  const words = event.target.value.toLowerCase().split(/\s+/);
  rows.forEach((row) => (row.element.hidden = !words.every((word) => row.text.includes(word))));
  const shown = rows.filter((row) => !row.element.hidden).length;
  document.getElementById("shown").value = `${shown} of ${rows.length}`;
});

const collator = new Intl.Collator(undefined, { numeric: true });

function compare(left, right) {
  if (left.dataset.value) return left.dataset.value - right.dataset.value;
  return collator.compare(left.textContent, right.textContent);
}

function sortBy(heading) {
  const table = heading.closest("table");
  const first = heading.classList.contains("number") ? "descending" : "ascending";
  const other = first === "ascending" ? "descending" : "ascending";
  const order = heading.getAttribute("aria-sort") === first ? other : first;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  const sign = order === "ascending" ? 1 : -1;
  const column = heading.cellIndex;
  const [body] = table.tBodies;
  body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
}

for (const button of document.querySelectorAll(".sortable button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}

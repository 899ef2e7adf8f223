document.body.classList.add("live");

function show(id) {
  document.querySelector(".shown")?.classList.remove("shown");
  document.querySelector(".match[aria-current]")?.removeAttribute("aria-current");
  if (!id) return;
  document.getElementById(id).classList.add("shown");
  const match = document.querySelector(`.match[data-shows="${id}"]`);
  match.setAttribute("aria-current", "true");
  match.focus({ preventScroll: true });
  return match;
}

// Capturing, so that neither the browser nor an editor's panel follows the link as well.
document.addEventListener(
  "click",
  (event) => {
    const id = event.target.closest("[data-shows]")?.dataset.shows;
    if (!id) return;
    event.preventDefault();
    event.stopPropagation();
    show(id).scrollIntoView({ block: "nearest" });
  },
  true,
);
document.addEventListener("focusin", ({ target }) => {
  if (target.dataset.shows) show(target.dataset.shows);
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") show();
});

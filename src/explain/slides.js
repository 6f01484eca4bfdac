// Keys and presentation clickers follow the links of the slide that is shown, and the slide is fitted to the screen.

/** @type {Record<string, string | undefined>} */
const LINK_OF_KEY = {
  ArrowRight: "next",
  ArrowDown: "next",
  PageDown: "next",
  Space: "next",
  ArrowLeft: "prev",
  ArrowUp: "prev",
  PageUp: "prev",
  KeyR: "last",
  Home: "contents",
};

document.addEventListener("keydown", (event) => {
  // `code` finds R under a Korean layout too.
  const rel = LINK_OF_KEY[event.key] ?? LINK_OF_KEY[event.code];
  if (!rel || event.altKey || event.ctrlKey || event.metaKey) return;
  const slide = document.querySelector(".slide:target") ?? document.querySelector(".slide");
  const link = slide?.querySelector(`nav a[rel="${rel}"]`);
  event.preventDefault();
  if (link instanceof HTMLAnchorElement) link.click();
});

const SMALLEST_PERCENT = 50;

/** Shrinks what would have to be scrolled, which a clicker cannot do. */
function fit() {
  for (const pane of document.querySelectorAll(".cover .words, .slide:target :is(.words, .stage)")) {
    if (!(pane instanceof HTMLElement)) continue;
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
      pane.style.setProperty("--fit", `${percent}%`);
      if (pane.scrollHeight <= pane.clientHeight) break;
    }
  }
}

for (const name of ["load", "hashchange", "resize"]) window.addEventListener(name, fit);

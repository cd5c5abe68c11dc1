"use strict";

// A chart tells a day's value to the pointer, a finger and the arrow keys.
for (const chart of document.querySelectorAll(".chart")) {
  const days = [...chart.querySelectorAll(".day")];
  const reading = chart.parentNode.querySelector(".reading");
  let at = days.length - 1;

  function choose(number) {
    days[at].classList.remove("chosen");
    at = Math.max(0, Math.min(days.length - 1, number));
    days[at].classList.add("chosen");
    chart.ariaValueNow = at + 1;
    chart.ariaValueText = reading.textContent = days[at].dataset.text;
  }

  function point({ clientX }) {
    const box = chart.getBoundingClientRect();
    choose(Math.floor(((clientX - box.left) / box.width) * days.length));
  }

  chart.addEventListener("pointerdown", point);
  chart.addEventListener("pointermove", point);
  chart.addEventListener("focus", () => choose(at));
  chart.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: at - 1, ArrowDown: at - 1, ArrowRight: at + 1, ArrowUp: at + 1, Home: 0, End: days.length }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(next);
  });
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("button.copy")) return;
  const code = target.parentNode.querySelector("code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    target.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code); // no clipboard over plain HTTP
    target.textContent = "Selected";
  }
  setTimeout(() => (target.textContent = "Copy"), 2000);
});
document.documentElement.classList.add("scripted");

// Steps through each trace, by button, click or arrow key, and marks the step's line in the source.
for (const finding of document.querySelectorAll(".finding")) {
  const steps = [...finding.querySelectorAll(".step")];
  const lines = new Map([...finding.querySelectorAll(".line")].map((line) => [line.dataset.at, line]));
  let current = 0;

  const show = (index) => {
    current = Math.max(0, Math.min(steps.length - 1, index));
    finding.querySelectorAll(".current").forEach((marked) => marked.classList.remove("current"));
    for (const row of [steps[current], lines.get(steps[current].dataset.at)].filter(Boolean)) {
      row.classList.add("current");
      row.parentElement.scrollTop = row.offsetTop - row.parentElement.clientHeight / 2;
    }
    finding.querySelector(".position").textContent = `step ${current + 1} of ${steps.length}`;
  };
  const move = (where) => show({ first: 0, previous: current - 1, next: current + 1, last: steps.length }[where]);
  const keys = { Home: "first", ArrowUp: "previous", ArrowLeft: "previous", ArrowDown: "next", ArrowRight: "next", End: "last" };

  finding.querySelectorAll("button").forEach((button) => button.addEventListener("click", () => move(button.dataset.move)));
  steps.forEach((step, index) => step.addEventListener("click", () => show(index)));
  finding.querySelector(".trace").addEventListener("keydown", (event) => {
    if (event.key in keys) {
      event.preventDefault();
      move(keys[event.key]);
    }
  });
  finding.querySelector(".controls").hidden = false;
  move("last");
}

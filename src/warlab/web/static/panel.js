// A part of the page that shows a worker's answer to one address, such as the rule sheet.
import { showComebacks } from "./comebacks.js";
import { Task } from "./task.js";
import { showGame } from "./watch.js";

const WORKING = "Working.";

// An answer is blanked as soon as it is no longer the answer to the page's question.
export class Panel extends Task {
  // `hear` gets each last message and this panel, for what concerns other parts of the page.
  constructor(element, hear) {
    super(element);
    this.content = element.querySelector(".content");
    this.hear = hear;
  }

  show(state, words = "") {
    super.show(state, words);
    this.content.inert = state !== "ready";
    if (state === "failed" || state === "idle") this.content.replaceChildren();
  }

  outdate() {
    this.asking.abort();
    if (this.element.dataset.state !== "idle") this.show("working", WORKING);
  }

  rest(words = this.element.dataset.idle) {
    this.asking.abort();
    this.show("idle", words);
  }

  ask() {
    if (!this.element.dataset.ask) return this.rest();
    this.run(this.element.dataset.ask, WORKING, (message) => {
      if (message.error) this.show("failed", message.error);
      else this.fill(message);
      this.hear(message, this);
    });
  }

  fill({ html, game, comebacks }) {
    const open = [...this.content.querySelectorAll("details[open]")].map((fold) => fold.id);
    this.content.innerHTML = html;
    for (const fold of this.content.querySelectorAll("details")) fold.open ||= open.includes(fold.id);
    this.show("ready", this.content.querySelector(".lead")?.textContent);
    this.content.querySelectorAll(".table").forEach(markIfWide);
    if (game) showGame(this.content, game);
    if (comebacks) showComebacks(this.content, comebacks);
  }
}

// A phone shows no scroll bar, so a table that is wider than its box must say so.
function markIfWide(box) {
  const hint = Object.assign(document.createElement("p"), { className: "scroll-hint", hidden: true });
  hint.textContent = "Slide the table sideways for more →";
  box.before(hint);
  new ResizeObserver(() => (hint.hidden = box.scrollWidth <= box.clientWidth + 1)).observe(box);
}

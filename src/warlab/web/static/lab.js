// Keeps the page in step with its address, and fetches the answers. It works out no figure.
import { showGame } from "./watch.js";

const form = document.getElementById("lab");
const TYPING_PAUSE_MS = 400;
const NO_SERVER = "The lab does not answer. Is warlab serve still running?";

let visiting = new AbortController();
let typing;
let lastEdited = null;
let seats = 2;
// Whether the form has changed since the server last saw it.
let isAhead = false;
// The buttons that it has yet to act on. A later change must not undo them.
const pressed = new Set();

// A panel shows the answer to one address, and is blanked as soon as that is not the question.
class Panel {
  constructor(element) {
    this.element = element;
    this.content = element.querySelector(".content");
    this.status = element.querySelector("[role=status]");
    this.bar = element.querySelector("progress");
    this.count = element.querySelector(".count");
    this.asking = new AbortController();
    element.querySelector(".stop").onclick = () => this.stop();
    element.querySelector(".again").onclick = () => (isAhead ? visit(addressOf()) : this.ask());
  }

  show(state, words = "") {
    this.element.dataset.state = state;
    this.status.textContent = words;
    this.content.inert = state !== "ready";
    this.bar.removeAttribute("value");
    this.count.textContent = "";
    if (state === "failed" || state === "idle") this.content.replaceChildren();
  }

  outdate() {
    this.asking.abort();
    if (this.element.dataset.state !== "idle") this.show("working", "Working.");
  }

  stop() {
    this.asking.abort();
    this.show("failed", "Stopped.");
    this.element.querySelector(".again").focus();
  }

  async ask() {
    this.asking.abort();
    if (!this.element.dataset.ask) return this.show("idle", this.element.dataset.idle);
    this.show("working", "Working.");
    const { signal } = (this.asking = new AbortController());
    try {
      const response = await fetch(this.element.dataset.ask, { signal, headers: { "X-Warlab": "1" } });
      const refusal = response.ok ? null : await response.text();
      for await (const piece of refusal ? [{ error: refusal }] : pieces(response)) {
        if (!signal.aborted) this.take(piece);
      }
    } catch (error) {
      if (!signal.aborted) console.error(error);
    }
    if (!signal.aborted && this.element.dataset.state === "working") this.show("failed", NO_SERVER);
  }

  take(piece) {
    if ("progress" in piece) {
      const words = piece.progress || "Working.";
      // A screen reader says it again each time that it is set.
      if (this.status.textContent !== words) this.status.textContent = words;
      if (piece.count) [this.bar.value, this.count.textContent] = piece.count;
    } else if (piece.error) {
      const beside = piece.field && document.getElementById(`mistake-${piece.field}`);
      if (beside) beside.textContent = piece.error;
      this.show(beside ? "idle" : "failed", beside ? this.element.dataset.idle : piece.error);
    } else {
      const open = [...this.content.querySelectorAll("details[open]")].map((fold) => fold.id);
      this.content.innerHTML = piece.html;
      for (const fold of this.content.querySelectorAll("details")) {
        fold.open ||= open.includes(fold.id);
      }
      this.show("ready", this.content.querySelector(".lead")?.textContent);
      if (piece.seats) showSeats((seats = piece.seats));
      if (piece.game) showGame(this.content, piece.game);
    }
  }
}

async function* pieces(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

const panels = [...document.querySelectorAll(".panel")].map((element) => new Panel(element));

// On a narrow screen the rules are far below the answer, so its first sentence follows them down.
const glimpse = document.getElementById("glimpse");
const [{ element: answer, status }] = panels;
new IntersectionObserver((seen) => (glimpse.hidden = seen.at(-1).isIntersecting)).observe(answer);
new MutationObserver(() => (glimpse.textContent = status.textContent)).observe(status, { childList: true });

// Only a worker can ask the rules how many seats there are.
function showSeats(count) {
  for (const element of form.querySelectorAll("[data-seat]")) {
    element.hidden = element.dataset.seat > count && !element.selected;
  }
}

// Changes the page in place, so that the focus, the caret and open folds all stay.
function update(old, fresh, keepTyping) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.matches("dialog, .jumps")) return;
  if (old.matches(".panel")) return void Object.assign(old.dataset, fresh.dataset);
  const value = fresh.value;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (!fresh.hasAttribute(name)) name === "open" || old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) {
      old.setAttribute(name, fresh.getAttribute(name));
    }
  }
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((node, at) => (olds[at] ? update(olds[at], node, keepTyping) : old.append(node)));
  olds.slice(freshes.length).forEach((node) => node.remove());
  const isTyping = keepTyping && old === document.activeElement && old.type === "text";
  if (old.matches("input, select") && !isTyping) old.value = value;
}

function outdate() {
  isAhead = true;
  clearTimeout(typing);
  visiting.abort();
  panels.forEach((panel) => panel.outdate());
}

// `edited` is the field that was changed. Typing on in it makes no more steps for Back.
async function visit(address, { edited = null, back = false, upload } = {}) {
  outdate();
  const { signal } = (visiting = new AbortController());
  let page, text;
  try {
    const response = await fetch(address, { signal, method: upload ? "POST" : "GET", body: upload });
    text = await response.text();
    page = new DOMParser().parseFromString(text, "text/html").getElementById("lab");
  } catch {
    text = NO_SERVER;
  }
  if (signal.aborted) return;
  if (!page) return panels.forEach((panel) => panel.show("failed", text));

  const { address: now, title, focus } = page.dataset;
  const same = back || now === form.dataset.address || (edited?.type === "text" && edited === lastEdited);
  history[same ? "replaceState" : "pushState"](null, "", now);
  if (page.dataset.view !== form.dataset.view) panels[0].show("idle");
  isAhead = false;
  pressed.clear();
  lastEdited = edited;
  document.title = title;
  update(form, page, Boolean(edited));
  showSeats(seats);
  panels.forEach((panel) => panel.ask());
  if (focus && !edited) document.getElementById(focus)?.focus();
}

function addressOf(path = form.getAttribute("action")) {
  const buttons = [...pressed].map((button) => ["do", button]);
  return `${path}?${new URLSearchParams([...new FormData(form), ...buttons])}`;
}

form.addEventListener("input", ({ target }) => {
  if (target.id === "filter") return filterRules(target.value);
  if (!target.name) return;
  outdate();
  const pause = target.type === "text" ? TYPING_PAUSE_MS : 0;
  typing = setTimeout(() => visit(addressOf(), { edited: target }), pause);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { submitter } = event;
  // Enter in the search field asks nothing. A tap on a rule may leave the focus there too.
  if (document.activeElement.id === "filter" && !submitter?.closest("dialog")) return;
  submitter?.closest("dialog")?.close();
  submitter?.closest("details.menu")?.removeAttribute("open");
  if (submitter?.name) pressed.add(submitter.value);
  visit(addressOf(), { edited: submitter?.name ? null : document.activeElement });
});

form.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const [upload] = target.files;
  visit(`${addressOf()}&${new URLSearchParams({ file: upload.name })}`, { upload });
});

form.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[data-here]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    // A tab takes the form as it stands, in case a field was changed a moment ago.
    visit(link.closest("nav") ? addressOf(link.pathname) : link.href).then(() => scrollTo(0, 0));
  }
  const opener = target.closest("[data-opens]");
  if (opener) openPicker(document.getElementById(opener.dataset.opens));
  if (target.matches("dialog, dialog .close")) target.closest("dialog").close();
});

function openPicker(dialog) {
  filterRules((document.getElementById("filter").value = ""));
  dialog.showModal();
  dialog.scrollTop = 0;
  // In the search field, a phone's keyboard would cover the rules.
  if (matchMedia("(pointer: coarse)").matches) dialog.querySelector(".close").focus();
}

function filterRules(typed) {
  const words = typed.toLowerCase().split(/[\s-]+/);
  for (const item of form.querySelectorAll("#rule-picker li")) {
    item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
  }
}

addEventListener("popstate", () => {
  const address = location.pathname + location.search;
  if (isAhead || address !== form.dataset.address) visit(address, { back: true });
});

history.replaceState(null, "", form.dataset.address);
showSeats(seats);
panels.forEach((panel) => panel.ask());

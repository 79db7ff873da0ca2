// Keeps the page in step with its address. It works out no figure.
//
// Each change to the form is sent to the server, which answers with the whole page for the new
// question. That is drawn over the old one, and then each panel asks a worker for its answer.
import { download } from "./downloads.js";
import { Panel } from "./panel.js";
import { closePickerForChoice, openPicker, record, wasOnlyPicker } from "./pickers.js";
import { redraw } from "./redraw.js";
import { NO_SERVER } from "./task.js";

const form = document.getElementById("lab");
const TYPING_PAUSE_MS = 400;
const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PIXELS = 12;

let visiting = new AbortController();
let typing;
let lastEdited = null;
let lastClick = null;
// Whether the form has changed since the server last saw it.
let isAhead = false;
// The buttons that the server has yet to act on. A later change must not undo them.
let pressed = [];

const panels = ["answer", "sheet"].map((id) => new Panel(document.getElementById(id), hear));
const [answer] = panels;

// Shows what only a worker can know, since it takes the rules' own code.
function hear({ error, field, seats, verdicts }, source) {
  const beside = field && document.getElementById(`mistake-${field}`);
  if (beside) {
    beside.textContent = error;
    for (const panel of [source, answer]) panel.rest(form.dataset.mend);
  }
  if (seats) showSeats(seats);
  for (const [place, { acts, text }] of Object.entries(verdicts ?? {})) {
    const verdict = document.getElementById(`verdict-${place}`);
    verdict.textContent = text;
    verdict.dataset.acts = acts;
  }
}

function showSeats(count) {
  for (const element of form.querySelectorAll("[data-seat]")) {
    const isSpare = element.dataset.seat > count;
    element.hidden = isSpare && !element.selected && !element.querySelector("input")?.value;
    element.classList.toggle("spare", isSpare);
  }
}

function askAll() {
  showSeats(Number(form.dataset.seats));
  panels.forEach((panel) => panel.ask());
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
  const isTypingOn = edited?.type === "text" && edited === lastEdited;
  record(now, !(back || now === form.dataset.address || isTypingOn));
  if (page.dataset.view !== form.dataset.view) answer.show("idle");
  isAhead = false;
  pressed = [];
  lastEdited = edited;
  document.title = title;
  redraw(form, page, Boolean(edited));
  askAll();
  if (focus && !edited) document.getElementById(focus)?.focus();
}

function addressOf(path = form.getAttribute("action")) {
  const buttons = pressed.map((button) => ["do", button]);
  return `${path}?${new URLSearchParams([...new FormData(form), ...buttons])}`;
}

form.addEventListener("input", ({ target }) => {
  if (!target.name) return;
  outdate();
  const pause = target.type === "text" ? TYPING_PAUSE_MS : 0;
  typing = setTimeout(() => visit(addressOf(), { edited: target }), pause);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { submitter } = event;
  closePickerForChoice();
  submitter?.closest("details.menu")?.removeAttribute("open");
  const isNew = submitter?.matches("[data-repeats]") || !pressed.includes(submitter?.value);
  if (submitter?.name && isNew) pressed.push(submitter.value);
  visit(addressOf(), { edited: submitter?.name ? null : document.activeElement });
});

form.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const [upload] = target.files;
  visit(`${addressOf()}&${new URLSearchParams({ file: upload.name })}`, { upload });
});

// The first click of two changes the page, so the second would land on some other button.
function ignoreSecondClick(event) {
  const isPointer = event.detail > 0;
  if (!isPointer || event.target.closest("[data-repeats], input, select")) return;
  const isSecond =
    lastClick &&
    (event.detail > 1 || event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS) &&
    Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < DOUBLE_CLICK_PIXELS;
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const changesPage = event.target.closest("[name=do], [data-here], [data-opens], [data-download]");
    lastClick = changesPage && event;
  }
}
form.addEventListener("click", ignoreSecondClick, { capture: true });

form.addEventListener("click", async (event) => {
  const { target } = event;
  const link = target.closest("a[data-here]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    closePickerForChoice();
    // A tab takes the form as it stands, in case a field was changed a moment ago.
    await visit(link.matches("[data-tab]") ? addressOf(link.pathname) : link.href);
    if (link.id !== "undo") scrollTo(0, 0);
  }
  const opener = target.closest("[data-opens]");
  if (opener) openPicker(document.getElementById(opener.dataset.opens));
  if (target.dataset.download) {
    if (isAhead) await visit(addressOf());
    download(target.dataset.download, location.search);
  }
  if (target.matches("#notice .dismiss")) target.parentElement.hidden = true;
  if (target.matches(".to-mistake")) {
    form.querySelector(".mistake[id]:not(:empty)")?.scrollIntoView({ block: "center" });
  }
});

addEventListener("popstate", () => {
  const address = location.pathname + location.search;
  const isSame = address === form.dataset.address;
  if (wasOnlyPicker() && isSame) return;
  if (isAhead || !isSame) visit(address, { back: true });
});

for (const panel of panels) panel.again.onclick = () => (isAhead ? visit(addressOf()) : panel.ask());

// When the answer's progress and Stop would be out of sight, they float at the top of the window.
new IntersectionObserver(
  (seen) => answer.element.classList.toggle("out-of-sight", seen.at(-1).intersectionRatio < 0.95),
  { threshold: 0.95, rootMargin: "0px 0px -50px" },
).observe(answer.element.querySelector(".status-place"));

// On a narrow screen the rules are far below the answer, so its first sentence follows them down.
const glimpse = document.getElementById("glimpse");
new IntersectionObserver((seen) => (glimpse.hidden = seen.at(-1).isIntersecting)).observe(answer.element);
new MutationObserver(() => {
  glimpse.textContent = answer.element.dataset.state === "working" ? "" : answer.status.textContent;
}).observe(answer.status, { childList: true });

// Whatever is scrolled into view must clear the dock.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--dock-height", `${target.offsetHeight}px`);
}).observe(form.querySelector(".dock"));

history.replaceState(null, "", form.dataset.address);
askAll();

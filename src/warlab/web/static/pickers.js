// The dialogs that offer rules and games, and the search in the first of them.
//
// An open picker has an entry of its own in the browser's history. Back then closes it, as a
// phone's user expects, and does not undo the edit behind it.
import { NO_SERVER } from "./task.js";

const PICKER = "picker";
const words = document.getElementById("words");
const matches = document.getElementById("matches");
const allRules = document.getElementById("all-rules");

let searching = new AbortController();
let searched = Promise.resolve();
// Whether the next popstate only leaves a picker's entry.
let isLeaving = false;

const openDialog = () => document.querySelector("dialog[open]");

export function openPicker(dialog) {
  search((words.value = ""));
  history.pushState(PICKER, "");
  dialog.showModal();
  dialog.scrollTop = 0;
  // In the search field, a phone's keyboard would cover the rules.
  if (matchMedia("(pointer: coarse)").matches) dialog.querySelector(".close").focus();
}

// Closes the picker because something in it was chosen. `record` then reuses its history entry.
export function closePickerForChoice() {
  const dialog = openDialog();
  if (dialog) dialog.close("chosen");
}

// Puts an address in the history, as a new step for Back or in place of the present one.
export function record(address, isNewStep) {
  const hadPicker = history.state === PICKER;
  history[isNewStep && !hadPicker ? "pushState" : "replaceState"](null, "", address);
  if (hadPicker && openDialog()) history.pushState(PICKER, "");
}

// For a popstate event: closes any picker, and tells whether that is all that Back meant.
export function wasOnlyPicker() {
  const was = isLeaving || Boolean(openDialog());
  isLeaving = false;
  openDialog()?.close();
  // Forward may lead to the entry of a picker that is long closed.
  if (history.state === PICKER) history.replaceState(null, "");
  return was;
}

function search(typed) {
  searching.abort();
  const { signal } = (searching = new AbortController());
  const show = (html) => {
    matches.innerHTML = html;
    matches.hidden = !html;
    allRules.hidden = Boolean(html);
  };
  if (!typed.trim()) return show("");
  const names = new FormData(words.form).getAll("player").map((name) => ["player", name]);
  searched = fetch(`/rules?${new URLSearchParams([["words", typed], ...names])}`, { signal })
    .then((response) => response.text())
    .then(show, () => signal.aborted || show(`<p class="mistake">${NO_SERVER}</p>`));
}

words.oninput = () => search(words.value);
words.onkeydown = async (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  await searched;
  if (openDialog()) matches.querySelector("li button")?.click();
};

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => {
    if (target === dialog || target.matches(".close")) dialog.close();
    if (target.matches(".browse")) search((words.value = ""));
    document.getElementById(target.dataset.scrollsTo)?.scrollIntoView();
  };
  dialog.onclose = () => {
    const wasChosen = dialog.returnValue;
    dialog.returnValue = "";
    if (wasChosen || dialog.open || history.state !== PICKER) return;
    isLeaving = true;
    history.back();
  };
}

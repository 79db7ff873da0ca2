// Asks the server for something that takes time, and shows its progress with a way to stop it.

export const NO_SERVER = "The lab does not answer. Is warlab serve still running?";

// `element` holds the template's `progress()` controls. Its data-state is idle, working, ready or
// failed, and the style sheet shows the controls that suit it.
export class Task {
  constructor(element) {
    this.element = element;
    this.status = element.querySelector("[role=status]");
    this.bar = element.querySelector("progress");
    this.count = element.querySelector(".count");
    this.again = element.querySelector(".again");
    this.asking = new AbortController();
    element.querySelector(".stop").onclick = () => this.stop();
  }

  show(state, words = "") {
    this.element.dataset.state = state;
    this.status.textContent = words;
    this.bar.removeAttribute("value");
    this.count.textContent = "";
  }

  stop() {
    this.asking.abort();
    this.show("failed", "Stopped.");
    this.again.focus();
  }

  // Calls `finish` with the server's last message, unless the task is stopped or run again first.
  async run(address, words, finish) {
    this.asking.abort();
    this.show("working", words);
    const { signal } = (this.asking = new AbortController());
    try {
      // Another site's page cannot send this header, and so cannot start work.
      const response = await fetch(address, { signal, headers: { "X-Warlab": "1" } });
      const refusal = response.ok ? null : await response.text();
      for await (const message of refusal ? [{ error: refusal }] : messages(response)) {
        if (signal.aborted) return;
        if ("progress" in message) this.showProgress(message.progress || words, message.count);
        else finish(message);
      }
    } catch (error) {
      if (!signal.aborted) console.error(error);
    }
    if (!signal.aborted && this.element.dataset.state === "working") this.show("failed", NO_SERVER);
  }

  showProgress(words, count) {
    // A screen reader says it again each time that it is set.
    if (this.status.textContent !== words) this.status.textContent = words;
    if (count) [this.bar.value, this.count.textContent] = count;
  }
}

// The response has one line of JSON for each message.
async function* messages(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

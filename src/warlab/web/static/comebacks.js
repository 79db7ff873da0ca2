// Answers "Can we stop now?" as a count is typed. The worker has worded every answer already.

// What was typed stays through the next answer, to show what a rule does to it.
let typed = "";

// `sentences[count]` has one for each game, and the last entry stands for any larger count.
// `numbers` has the value of each number that may be typed in words.
export function showComebacks(root, { sentences, numbers }) {
  const field = root.querySelector("#comeback-cards");
  const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });

  function show() {
    typed = field.value;
    const text = typed.trim().toLowerCase().replace(/\s*cards?$/, "").replace(/(?<=y)-/, " ");
    const count = /^\d+$/.test(text) ? Number(text) : numbers[text];
    const unread = text ? ["Type a number of cards, such as 40."] : [];
    const lines = Number.isInteger(count) ? sentences[Math.min(count, sentences.length - 1)] : unread;
    root.querySelector("#comeback-answer").replaceChildren(...lines.map(paragraph));
  }

  field.value = typed;
  field.oninput = show;
  // Enter would ask the whole page's question again.
  field.onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
  show();
}

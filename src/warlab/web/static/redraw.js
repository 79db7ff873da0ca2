// Changes an element in place to match a fresh copy, so that the focus, the caret and open folds
// all stay. With `keepTyping`, the field that has the focus keeps its text too.
export function redraw(old, fresh, keepTyping) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  // What scripts fill in is not the server's to change.
  if (old.matches("[data-scripted], dialog[open], #words, #matches")) return;
  if (old.matches(".panel")) return void Object.assign(old.dataset, fresh.dataset);
  const { value, checked } = fresh;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (!fresh.hasAttribute(name)) name === "open" || old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) {
      old.setAttribute(name, fresh.getAttribute(name));
    }
  }
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((node, at) => (olds[at] ? redraw(olds[at], node, keepTyping) : old.append(node)));
  olds.slice(freshes.length).forEach((node) => node.remove());
  const isTyping = keepTyping && old === document.activeElement && old.type === "text";
  if (old.matches("input, select") && !isTyping) old.value = value;
  if (old.type === "checkbox") old.checked = checked;
}

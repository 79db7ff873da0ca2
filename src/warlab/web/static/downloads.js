// Fetches a file, with its progress or its failure shown at the bottom of the window.
import { Task } from "./task.js";

const SAVED_MS = 6000;

export function download(name, query) {
  const toast = document.getElementById("download").content.firstElementChild.cloneNode(true);
  document.getElementById("downloads").append(toast);
  const task = new Task(toast);

  function finish({ error, file }) {
    if (error) return task.show("failed", error);
    const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    task.show("ready", `${name} is in your downloads.`);
    setTimeout(() => {
      toast.remove();
      URL.revokeObjectURL(href);
    }, SAVED_MS);
  }

  const start = () => task.run(`/ask/${name}${query}`, `Making ${name}.`, finish);
  task.again.onclick = start;
  toast.querySelector(".dismiss").onclick = () => toast.remove();
  start();
}

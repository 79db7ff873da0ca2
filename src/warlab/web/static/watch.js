// Shows a played game, a round at a time. Every card, count and sentence comes from the worker.

const SUITS = { spades: "♠", hearts: "♥", diamonds: "♦", clubs: "♣" };
const RANKS = { J: "jack", Q: "queen", K: "king", A: "ace", JK: "joker" };
const ROUND_MS = 900;

let playing;

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function drawCard({ rank, suit, face_up: up, value }) {
  // The selector after a suit asks for its plain glyph, which phones would draw as an emoji.
  const sign = suit ? `${SUITS[suit]}\ufe0e` : rank === "JK" ? "★" : "";
  const card = make("span", `card ${suit ?? ""} ${up ? "up" : "down"}`);
  card.append(make("b", "corner", rank, make("i", "", sign)), make("b", "pip", sign || rank));
  if (value != null) card.append(make("b", "worth", `=${value}`));
  const name = (RANKS[rank] ?? rank) + (suit ? ` of ${suit}` : "");
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", up ? name : `${name}, face down`);
  return card;
}

function drawPlay(battle, seat) {
  const play = make("span", "play", ...battle.cards[seat].map(drawCard));
  if (battle.scores[seat] != null) play.append(make("span", "score", `= ${battle.scores[seat]}`));
  return play;
}

function isWar(record) {
  return Boolean(record.steps?.some((battle, depth) => depth || battle.tied));
}

// A record is a deal, a round, or the middle of a game that is too long to show whole.
function titleOf({ hands, number, first, last }) {
  const written = (round) => round.toLocaleString("en");
  if (hands) return "The deal";
  return number ? `Round ${written(number)}` : `Rounds ${written(first)} to ${written(last)} are left out`;
}

export function showGame(root, game) {
  const part = (name) => root.querySelector(`[data-part=${name}]`);
  const { records, history } = game;
  const last = records.length - 1;
  const most = history.flat().reduce((one, other) => Math.max(one, other), 1);
  const slider = Object.assign(part("slider"), { max: last });
  const seats = [...root.querySelectorAll(".seat")];
  const nextWar = (from) => records.findIndex((record, at) => at > from && isWar(record));
  let at = 0;

  function show(place) {
    slider.value = at = Math.max(0, Math.min(place, last));
    const record = records[at];
    const battles = record.steps ?? [];
    const round = record.number ?? record.round ?? record.last;
    const held = record.hands?.map((hand) => hand.length) ?? record.held ?? history[round];
    const title = titleOf(record);
    part("title").textContent = title;
    slider.setAttribute("aria-valuetext", title);
    part("war").hidden = !isWar(record);
    seats.forEach((seat, number) => {
      const plays = battles.map((battle) => drawPlay(battle, number));
      const dealt = record.hands && make("span", "play hand", ...record.hands[number].map(drawCard));
      seat.querySelector(".laid").replaceChildren(...(dealt ? [dealt] : plays));
      seat.querySelector(".held").textContent = held[number];
      seat.querySelector(".share").style.width = `${(100 * held[number]) / most}%`;
      seat.classList.toggle("out", !held[number] && !seat.querySelector(".card"));
      seat.classList.toggle("takes", record.winner === number + 1);
    });
    const notes = [record.before, ...battles.map((battle) => battle.notes), record.after];
    const lines = notes.flatMap((each) => each ?? []).map(({ text, rule }) => {
      const why = game.rules[rule] ? [make("small", "", game.rules[rule])] : [];
      return make("li", "", text, ...why);
    });
    if (at === last) lines.push(make("li", "ending", game.ending));
    part("notes").replaceChildren(...lines);
    part("now").setAttribute("transform", `translate(${round})`);
    // A disabled button would drop the keyboard's focus.
    const spent = { first: !at, back: !at, step: at === last, end: at === last, "next-war": nextWar(at) < 0 };
    for (const name in spent) part(name).setAttribute("aria-disabled", spent[name]);
    if (at === last) play(false);
  }

  function play(on) {
    clearInterval(playing);
    part("play").textContent = on ? "Pause" : "Play";
    part("table").setAttribute("aria-live", on ? "off" : "polite");
    const next = () => (slider.isConnected && !root.inert ? show(at + 1) : clearInterval(playing));
    playing = on && setInterval(next, ROUND_MS / part("speed").value);
  }

  function jump(place) {
    play(false);
    show(place);
  }

  part("first").onclick = () => jump(0);
  part("back").onclick = () => jump(at - 1);
  part("step").onclick = () => jump(at + 1);
  part("end").onclick = () => jump(last);
  part("next-war").onclick = () => jump(Math.max(at, nextWar(at)));
  part("speed").onchange = () => play(Boolean(playing));
  slider.oninput = () => jump(Number(slider.value));
  part("play").onclick = () => {
    if (!playing) show(at === last ? 0 : at + 1);
    play(!playing && at < last);
  };

  const chart = part("chart");
  chart.setAttribute("viewBox", `0 0 ${history.length - 1 || 1} ${most}`);
  chart.querySelectorAll("polyline").forEach((line, seat) => {
    line.setAttribute("points", history.map((held, x) => `${x},${most - held[seat]}`).join(" "));
  });
  const marks = game.war_rounds.map((round) => `M${round} ${most}v${-most / 16}`);
  part("wars").setAttribute("d", marks.join(""));
  part("now").setAttribute("d", `M0 0V${most}`);
  jump(0);
}

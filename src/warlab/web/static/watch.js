// Shows a played game, a round at a time. Every card, count and sentence comes from the worker.

const SUITS = { spades: "♠", hearts: "♥", diamonds: "♦", clubs: "♣" };
const RANKS = { J: "jack", Q: "queen", K: "king", A: "ace", JK: "joker" };
const ROUND_MS = 900;
// The sizes to try for a round's cards, as shares of the full size.
const CARD_SIZES = [1, 0.85, 0.7, 0.58, 0.47, 0.38, 0.3];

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

// One seat's cards in one battle or in the deal, with their score if they have one.
function drawPlay(cards, score) {
  const play = make("span", "play", make("span", "cards", ...cards.map(drawCard)));
  if (score != null) play.append(make("span", "score", score));
  return play;
}

function drawPlays(record, place) {
  if (record.hands) return [drawPlay(record.hands[place])];
  const battles = (record.steps ?? []).filter((battle) => battle.cards[place].length);
  return battles.map((battle) => drawPlay(battle.cards[place], battle.scores[place]));
}

// What happened, and then the sentences of the rules behind it. The shuffles before a round matter
// least, so they go last, where a short list may hide them.
function drawNotes({ before = [], steps = [], after = [] }, rules) {
  const notes = [...steps.flatMap((battle) => battle.notes), ...after];
  const sentences = new Set(notes.map((note) => rules[note.rule]).filter(Boolean));
  const items = [
    ...notes.map((note) => note.text),
    ...[...sentences].map((sentence) => make("small", "", sentence)),
    ...before.map((note) => note.text),
  ];
  return items.map((item) => make("li", "", item, " "));
}

// Shrinks the cards until no seat overflows. If some still does, its last battle stays in view.
function fitCards(table) {
  const areas = [...table.querySelectorAll(".laid")];
  for (const size of CARD_SIZES) {
    table.style.setProperty("--fit", size);
    if (areas.every((area) => area.scrollHeight <= area.clientHeight)) break;
  }
  for (const area of areas) area.scrollTop = area.scrollHeight;
}

// The place in each game, and the settings for all, last as long as the browser's tab. So they
// outlive Reload, Back and any edit that leaves the game as it is.
function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`watch ${key}`));
  } catch {
    return null; // The browser is set to allow no storage.
  }
}

function remember(key, value) {
  try {
    sessionStorage.setItem(`watch ${key}`, JSON.stringify(value));
  } catch {
    // The game can be watched all the same.
  }
}

// A record is a deal, a round, or the middle of a game that is too long to show whole.
function titleOf({ hands, number, first, last }) {
  const written = (round) => round.toLocaleString("en");
  if (hands) return "The deal";
  return number ? `Round ${written(number)}` : `Rounds ${written(first)} to ${written(last)} are left out`;
}

function outcomeOf({ steps, winner, is_war: isWar }, players) {
  if (!steps) return "";
  if (winner) return `${players[winner - 1]} wins the ${isWar ? "war" : "round"}`;
  return isWar || !steps[0].tied ? "Nobody wins" : "A tie";
}

// Brings the markup of templates/watch.html.jinja to life. `game` is from web/watching.py.
export function showGame(root, game) {
  const part = (name) => root.querySelector(`[data-part=${name}]`);
  const { records, history } = game;
  const last = records.length - 1;
  const most = history.flat().reduce((one, other) => Math.max(one, other), 1);
  const slider = Object.assign(part("slider"), { max: last });
  const table = part("table");
  const seats = [...root.querySelectorAll(".seat")];
  const nextWar = (from) => records.findIndex((record, at) => at > from && record.is_war);
  let at = 0;

  function show(place) {
    slider.value = at = Math.max(0, Math.min(place, last));
    const record = records[at];
    const round = record.number ?? record.round ?? record.last;
    const held = record.hands?.map((hand) => hand.length) ?? record.held ?? history[round];
    const title = titleOf(record);
    part("title").textContent = title;
    slider.setAttribute("aria-valuetext", title);
    part("war").hidden = !record.is_war;
    part("outcome").textContent = outcomeOf(record, game.players);
    seats.forEach((seat, place) => {
      const plays = drawPlays(record, place);
      seat.querySelector(".laid").replaceChildren(...plays);
      seat.querySelector(".held").textContent = held[place];
      seat.querySelector(".unit").textContent = held[place] === 1 ? "card" : "cards";
      seat.querySelector(".share").style.width = `${(100 * held[place]) / most}%`;
      seat.classList.toggle("out", !held[place] && !plays.length);
      seat.classList.toggle("takes", record.winner === place + 1);
    });
    const ending = at === last ? [make("li", "ending", game.ending)] : [];
    part("notes").replaceChildren(...ending, ...drawNotes(record, game.rules));
    part("notes").scrollTop = 0;
    fitCards(table);
    remember(game.key, at);
    part("now").setAttribute("transform", `translate(${round})`);
    // A disabled button would drop the keyboard's focus.
    const spent = { first: !at, back: !at, step: at === last, end: at === last, "next-war": nextWar(at) < 0 };
    for (const name in spent) part(name).setAttribute("aria-disabled", spent[name]);
    if (at === last) play(false);
  }

  function play(on) {
    clearInterval(playing);
    part("play").textContent = on ? "Pause" : "Play";
    part("centre").setAttribute("aria-live", on ? "off" : "polite");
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
  part("speed").onchange = () => {
    remember("speed", part("speed").value);
    play(Boolean(playing));
  };
  part("peek").onchange = () => {
    remember("peek", part("peek").checked);
    fitCards(table);
  };
  slider.oninput = () => jump(Number(slider.value));
  part("play").onclick = () => {
    if (!playing) show(at === last ? 0 : at + 1);
    play(!playing && at < last);
  };
  // Enter in any field would submit the lab's form, which asks for the game again.
  for (const field of [slider, part("peek")]) {
    field.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (field === part("peek")) field.click();
    };
  }
  root.querySelector(".controls").onclick = ({ target }) => {
    if (target.matches("button")) part("stage").scrollIntoView({ block: "nearest" });
  };
  new ResizeObserver(() => fitCards(table)).observe(part("stage"));

  const chart = part("chart");
  chart.setAttribute("viewBox", `0 0 ${history.length - 1 || 1} ${most}`);
  chart.querySelectorAll("polyline").forEach((line, seat) => {
    line.setAttribute("points", history.map((held, x) => `${x},${most - held[seat]}`).join(" "));
  });
  const marks = game.war_rounds.map((round) => `M${round} ${most}v${-most / 16}`);
  part("wars").setAttribute("d", marks.join(""));
  part("now").setAttribute("d", `M0 0V${most}`);
  part("speed").value = recall("speed") ?? part("speed").value;
  part("peek").checked = Boolean(recall("peek"));
  jump(recall(game.key) ?? 0);
}

// Move through the recorded steps, and show the source, the calls and the variables at each.

const { title, ending, trouble, listings, scenes, ...recording } = JSON.parse(
  byId("recording").text,
);
const steps = [];
for (const [listing, depth, line, before, changes, outcome, moved] of recording.steps) {
  const view = { ...steps.at(-1)?.view, ...moved };
  steps.push({ listing, depth, line, before, changes, outcome, view });
}
const last = steps.length - 1;
let now = 0;

// Where each button leads

function nextWhere(test) {
  const found = steps.findIndex((step, i) => i > now && test(step));
  return found < 0 ? last : found;
}

// The latest step of each call that is running, the outermost first.
function runningCalls() {
  const calls = [now];
  for (let i = now; i >= 0; i--) if (steps[i].depth < steps[calls[0]].depth) calls.unshift(i);
  return calls;
}

// The top of the innermost loop that is running, here or in a caller, or else the way out of it.
function nextTurn() {
  for (const i of runningCalls().reverse()) {
    const { listing, depth, line, outcome } = steps[i];
    const loop = listings[listing].loops.findLast(([top, end]) => top <= line && line <= end);
    if (!loop || outcome) continue;
    const isInside = (step) => loop[0] < step.line && step.line <= loop[1] && !step.outcome;
    return nextWhere((step) => step.depth < depth || (step.depth === depth && !isInside(step)));
  }
  return now;
}

const moves = {
  start: () => 0,
  back: () => Math.max(now - 1, 0),
  forward: () => Math.min(now + 1, last),
  over: () => nextWhere((step) => step.depth <= steps[now].depth),
  out: () => nextWhere((step) => step.depth < steps[now].depth),
  turn: nextTurn,
  end: () => last,
};

// The source

const TOKEN = /(#.*|""".*|"[^"]*"|'[^']*'|\w+)/;
const KEYWORD =
  /^(and|as|break|continue|def|elif|else|except|finally|for|if|in|is|lambda|not|or|pass|raise|return|try|while|with|yield)$/;

function coloured(token) {
  if (/^(#|""")/.test(token)) return html("span", "comment", token);
  if (/^["']/.test(token)) return html("span", "string", token);
  return KEYWORD.test(token) ? html("span", "keyword", token) : token;
}

function sourceLine(listing, number, text) {
  const code = html("code", "", ...text.trimStart().split(TOKEN).map(coloured));
  code.style.marginLeft = `${text.search(/\S|$/)}ch`;
  const element = html("div", "line", html("span", "number", number), code);
  const start = (element.start = listings[listing].starts[number] ?? number);
  const isHere = (step) => step.listing === listing && step.line === start;
  if (steps.some(isHere)) {
    element.classList.add("runs");
    element.title = "Run to this line";
    element.onclick = () => {
      const next = steps.findIndex((step, i) => i > now && isHere(step) && !step.outcome);
      go(next < 0 ? steps.findIndex(isHere) : next);
    };
  }
  return element;
}

const blocks = listings.map(({ file, lines }, listing) => {
  const elements = Object.entries(lines).map(([n, text]) => sourceLine(listing, Number(n), text));
  return html("div", "function", html("div", "file", file), ...elements);
});

function showSource(step) {
  const ran = steps[step.before]?.line;
  const block = blocks[step.listing];
  for (const old of byId("source").querySelectorAll(".now, .ran, .active")) {
    old.classList.remove("now", "ran", "active");
  }
  block.classList.add("active");
  for (const line of block.children) {
    if (line.start === step.line) line.classList.add("now");
    else if (ran && line.start === ran) line.classList.add("ran");
  }
  const line = block.querySelector(".now") ?? block;
  byId("source").dataset.outcome = step.outcome.split(" ")[0];
  reveal(byId("source"), block.offsetTop, block.offsetHeight);
  reveal(byId("source"), line.offsetTop, line.offsetHeight + 40);
}

// The calls, the variables and the status

function showCalls() {
  const calls = runningCalls().map((i) => {
    const { listing, line } = steps[i];
    const call = html("button", "call", listings[listing].name, html("small", "", ` ${line}`));
    call.title = `Go back to line ${line}`;
    call.tabIndex = -1;
    call.onclick = () => go(i);
    return call;
  });
  if (calls.length > 6)
    calls.splice(2, calls.length - 5, html("span", "call", `${calls.length - 5} more`));
  byId("calls").replaceChildren(...calls);
  byId("calls").scrollLeft = byId("calls").scrollWidth;
}

function showVariables(step) {
  const history = [];
  for (let past = step; past; past = steps[past.before]) history.push(past.changes);
  const values = new Map(history.reverse().flatMap(Object.entries));
  const pane = byId("variables");
  pane.replaceChildren();
  for (const [name, value] of values) {
    const classes = Object.hasOwn(step.changes, name) ? "variable changed" : "variable";
    if (value !== null)
      pane.append(html("div", classes, html("b", "", name), html("code", "", value)));
  }
  pane.scrollTop = pane.scrollHeight; // the newest variables are the likeliest to matter
  const changed = pane.querySelector(".changed");
  if (changed) reveal(pane, changed.offsetTop, changed.offsetHeight);
}

function statusOf(step) {
  const { name } = listings[step.listing];
  if (now === last) return ending.join("\n");
  if (step.outcome) return `${name} ${step.outcome}`;
  if (now === 0 && trouble) return `This walk ends early. ${trouble}`;
  if (now === 0) return `Line ${step.line} is next. Press Forward, or click a line to run to it.`;
  if (step.before === null) return `${name} is called. Line ${step.line} is next.`;
  return `Line ${steps[step.before].line} has run. Line ${step.line} is next.`;
}

// In a notebook the page lies in a frame. Fit that to the page, and take the notebook's theme.
function suitNotebook() {
  if (!window.frameElement) return;
  const [red, green, blue] = getComputedStyle(frameElement)
    .color.match(/[\d.]+/g)
    .map(Number);
  document.documentElement.style.colorScheme = red + green + blue > 384 ? "dark" : "light";
  document.documentElement.style.fontSize = "13px";
  frameElement.style.height = `${document.body.offsetHeight + 1}px`;
}

function go(to) {
  now = to;
  const step = steps[now];
  byId("slider").value = now;
  byId("count").textContent = `step ${now + 1} of ${steps.length}`;
  byId("status").textContent = statusOf(step);
  byId("status").className = now < last ? "" : trouble ? "ended failed" : "ended";
  for (const [id, move] of Object.entries(moves)) byId(id).ariaDisabled = move() === now;
  showSource(step);
  showCalls();
  showVariables(step);
  if (scenes.length) showPicture(scenes[step.view.scene], step.view);
  suitNotebook();
}

document.title = byId("title").textContent = title;
document.body.classList.toggle("pictured", scenes.length > 0);
byId("source").append(...blocks);
byId("stages").onclick = ({ target }) => {
  const isStart = ({ view }) => view.scene === steps[now].view.scene && view.stage === target.value;
  if (steps.some(isStart)) go(steps.findIndex(isStart));
};
byId("slider").max = last;
byId("slider").oninput = (event) => go(Number(event.target.value));
for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => go(move());
document.onkeydown = (event) => {
  const isKey = (id) => byId(id).dataset.key.toLowerCase() === event.key.toLowerCase();
  const id = Object.keys(moves).find(isKey);
  if (!id || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  go(moves[id]());
};
window.onresize = () => go(now);
go(0);

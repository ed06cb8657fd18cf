// Draw a scene and its view, as picture.py recorded them. Every distance, choice and vote is
// Python's: this file only works out where on the page they go.

const [WIDTH, HEIGHT] = [360, 310];
const MOST_NAMES = 24;
const STAR = "M0-10 2.9-4 9.5-3.1 4.8 1.5 5.9 8.1 0 5-5.9 8.1-4.8 1.5-9.5-3.1-2.9-4Z";
const SHAPES = [
  "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", // circle
  "M-4.5-4.5h9v9h-9Z", // square
  "M0-6 6 5H-6Z", // triangle
  "M0-6 6 0 0 6-6 0Z", // diamond
  "M0 6 6-5H-6Z", // triangle, point down
  "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4Z", // cross
  "M-6-2.5h12v5h-12Z", // bar
];

const rounded = (number) => String(Number(number.toPrecision(4)));
const clipped = (name) => (name.length > 11 ? `${name.slice(0, 10)}…` : name);
const extent = (values) => [Math.min(...values), Math.max(...values)];
const line = (classes, [x1, y1], [x2, y2]) => svg("line", { class: classes, x1, y1, x2, y2 });
const label = (classes, [x, y], text) => svg("text", { class: classes, x, y }, text);

// A class has a shape as well as a colour.
function marker(kind = 0) {
  return svg("path", { class: `marker colour${kind % 6}`, d: SHAPES[kind % SHAPES.length] });
}

function icon(kind) {
  return svg("svg", { class: "icon", viewBox: "-7 -7 14 14" }, marker(kind));
}

// Put each name above, below or beside its point, wherever it covers the least.
function nameSpots(points, names, star) {
  const taken = points.length > MOST_NAMES ? [] : [...points, star].map((point) => [...point, 7]);
  return points.map(([x, y], i) => {
    const half = 3.4 * clipped(names[i]).length;
    const spots = [
      [x, y - 15],
      [x, y + 15],
      [x + half + 11, y],
      [x - half - 11, y],
    ];
    const covered = ([a, b]) =>
      taken.filter(([c, d, w]) => Math.abs(a - c) < half + w && Math.abs(b - d) < 12).length;
    const [best] = spots.sort((one, other) => covered(one) - covered(other));
    taken.push([...best, half]);
    return best;
  });
}

// Three layouts. Each says where u and a row lie, where a row's name goes, and how to draw
// the reach of the k nearest. All are to scale, so what looks nearer is nearer.

function oneFeature({ rows, u, query }) {
  const [low, high] = extent([...rows, u].map((row) => row[0]));
  const scale = (WIDTH - 110) / (high - low || 1);
  const x = (value) => 90 + (value - low) * scale;
  const gap = Math.min(34, (HEIGHT - 60) / rows.length);
  const top = (HEIGHT - gap * rows.length) / 2;
  const bottom = HEIGHT - top;
  const y = (i) => top + gap * (i + 0.5);
  const ticks = [low, high].map((value) => label("tick", [x(value), bottom + 16], rounded(value)));
  return {
    caption: `★ is ${query}. The one feature runs across.`,
    u: [x(u[0]), top - 10],
    backdrop: [
      line("axis", [80, bottom], [WIDTH - 10, bottom]),
      line("axis", [x(u[0]), top], [x(u[0]), bottom]),
      ...ticks,
    ],
    place: (i) => [x(rows[i][0]), y(i)],
    from: (i) => [x(u[0]), y(i)],
    name: (i) => ["end", [76, y(i)]],
    reach: (d) =>
      svg("rect", { x: x(u[0] - d), y: top, width: 2 * d * scale, height: bottom - top }),
  };
}

function twoFeatures({ rows, u, query, names }) {
  const [[left, right], [low, high]] = [0, 1].map((j) => extent([...rows, u].map((row) => row[j])));
  const scale = 1 / (Math.max((right - left) / (WIDTH - 110), (high - low) / (HEIGHT - 70)) || 1);
  const at = ([x, y]) => [
    WIDTH / 2 + 10 + (x - (left + right) / 2) * scale,
    HEIGHT / 2 - 6 - (y - (low + high) / 2) * scale,
  ];
  const corner = [36, HEIGHT - 20];
  const ends = (a, b) => ((b - a) * scale > 30 ? [a, b] : [a]);
  const [cx, cy] = at(u);
  const spots = nameSpots(rows.map(at), names, at(u));
  return {
    caption: `★ is ${query}. The first feature runs across, and the second up.`,
    u: at(u),
    backdrop: [
      line("axis", corner, [WIDTH, corner[1]]),
      line("axis", corner, [corner[0], 0]),
      ...ends(left, right).map((x) => label("tick", [at([x, 0])[0], HEIGHT - 8], rounded(x))),
      ...ends(low, high).map((y) => label("tick", [17, at([0, y])[1]], rounded(y))),
    ],
    place: (i) => at(rows[i]),
    from: () => at(u),
    name: (i) => ["middle", spots[i]],
    reach: (d) => svg("circle", { cx, cy, r: d * scale }),
  };
}

// More features do not fit on a page, but distances do. Each row has a spoke to slide along.
function manyFeatures({ rows, distances, classes, features, query }) {
  const [cx, cy, rim] = [WIDTH / 2, HEIGHT / 2, 118];
  const scale = (rim - 12) / (Math.max(0, ...distances) || 1);
  const byClass = [...rows.keys()].sort((i, j) => (classes ? classes[i] - classes[j] : 0));
  const angle = (i) => (2 * Math.PI * (byClass.indexOf(i) + 0.5)) / rows.length;
  const at = (i, r) => [cx + r * Math.sin(angle(i)), cy - r * Math.cos(angle(i))];
  const outside = (i) => rim + 10 + 18 * Math.cos(angle(i)) ** 16;
  return {
    caption: `★ is ${query}. With ${features} features, only the distances from it are to scale. A row leaves the rim once it is measured.`,
    u: [cx, cy],
    backdrop: [
      svg("circle", { class: "axis", cx, cy, r: rim }),
      ...(rows.length > MOST_NAMES ? [] : rows.map((_, i) => line("spoke", [cx, cy], at(i, rim)))),
    ],
    place: (i, isMeasured) => at(i, isMeasured ? distances[i] * scale : rim),
    from: () => [cx, cy],
    name: (i) => [angle(i) < Math.PI ? "start" : "end", at(i, outside(i))],
    reach: (d) => svg("circle", { cx, cy, r: d * scale }),
  };
}

// A scene's elements are made once, so that they can glide from one view to the next.

let drawn = {};

function setScene(scene) {
  const layout =
    scene.rows && [oneFeature, twoFeatures, manyFeatures][Math.min(scene.features, 3) - 1](scene);
  const names = scene.names ?? [];
  const points = names.map((_, i) =>
    svg("g", {}, svg("circle", { r: 9 }), marker(scene.classes?.[i])),
  );
  const rows = names.map((name, i) => {
    const cells = [
      html("span", "position", i),
      icon(scene.classes?.[i]),
      html("span", "name", name),
    ];
    cells.push(
      html("span", "outcome", scene.outcomes?.[i] ?? ""),
      html("span", "distance"),
      html("b", "rank"),
    );
    return filled(html("div", "row"), { title: name }, cells);
  });
  const [under, over] = [svg("g", {}), svg("g", {})];
  if (layout) {
    const star = svg("path", { class: "star", d: STAR, transform: `translate(${layout.u})` });
    byId("plot").replaceChildren(...layout.backdrop, under, ...points, star, over);
    byId("plot").classList.toggle("crowded", names.length > MOST_NAMES);
    byId("caption").textContent = layout.caption;
  }
  byId("figure").hidden = !layout;
  byId("rows").hidden = byId("legend").hidden = !rows.length;
  byId("stages").replaceChildren(
    ...scene.stages.map((name) => filled(html("button", "stage", name), { value: name }, [])),
  );
  byId("rows").replaceChildren(...rows);
  drawn = { scene, layout, points, rows, under, over };
}

function showRows(scene, view) {
  const { layout, points, rows, under, over } = drawn;
  const chosen = scene.order?.slice(0, view.chosen) ?? [];
  const farthest = Math.max(0, ...scene.distances) || 1;
  under.replaceChildren();
  over.replaceChildren();
  if (layout && chosen.length) {
    under.append(filled(layout.reach(scene.distances[chosen.at(-1)]), { class: "reach" }, []));
  }
  rows.forEach((row, i) => {
    const [isMeasured, rank] = [i < view.measured, chosen.indexOf(i) + 1];
    const state = `${isMeasured ? "measured" : "waiting"} ${rank ? "chosen" : ""} ${i === view.row ? "current" : ""}`;
    const place = view.sorted ? scene.order.indexOf(i) : i;
    row.className = `row ${state}`;
    row.style.setProperty("--place", place);
    row.style.setProperty("--share", isMeasured ? scene.distances[i] / farthest : 0);
    row.querySelector(".distance").textContent = isMeasured ? rounded(scene.distances[i]) : "?";
    row.querySelector(".rank").textContent = rank ? `✓${rank}` : "";
    if (i === view.row) reveal(byId("rows"), place * row.offsetHeight, row.offsetHeight);
    if (!layout) return;

    const [x, y] = layout.place(i, isMeasured);
    const [anchor, spot] = layout.name(i);
    points[i].setAttribute("class", `point ${state}`);
    points[i].style.translate = `${x}px ${y}px`;
    if (rank || i === view.row) under.append(line(`link ${state}`, layout.from(i), [x, y]));
    if (rows.length <= MOST_NAMES || i === view.row) {
      over.append(label(`${anchor} ${state}`, spot, clipped(scene.names[i])));
    }
  });
  if (view.sorted && view.row === null) byId("rows").scrollTop = 0;
}

function bar([name, value, text, lead, kind], [low, high]) {
  const fill = html("span", `fill colour${(kind ?? 0) % 6}`);
  fill.style.marginLeft = `${(100 * (Math.min(value, 0) - low)) / (high - low || 1)}%`;
  fill.style.width = `${(100 * Math.abs(value)) / (high - low || 1)}%`;
  const who = html("span", "name", kind === null ? "" : icon(kind), name);
  const amount = html("span", "amount", lead ? `${text} ◀ ${lead}` : text);
  return html("div", lead ? "bar lead" : "bar", who, html("span", "", fill), amount);
}

function showPicture(scene, view) {
  byId("picture").classList.toggle("empty", !scene);
  if (!scene) return;
  if (scene !== drawn.scene) setScene(scene);
  showRows(scene, view);
  for (const stage of byId("stages").children) stage.ariaCurrent = stage.value === view.stage;
  const [before, current, after] = view.working;
  byId("working").replaceChildren(before, ...(current ? [html("mark", "", current), after] : []));
  byId("remark").textContent = view.remark;
  byId("bars").replaceChildren(...view.bars.map((each) => bar(each, scene.span)));
}

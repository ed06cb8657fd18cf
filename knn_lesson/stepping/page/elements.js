// Building elements. Recorded text only ever enters the page through append, so it stays text.

const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, classes, ...children) {
  return filled(document.createElement(tag), { class: classes }, children);
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS(byId("plot").namespaceURI, tag), attributes, children);
}

// Scroll one pane, and only if need be. scrollIntoView would move the whole notebook too.
function reveal(pane, top, height) {
  const least = top + height - pane.clientHeight;
  pane.scrollTop = Math.min(top, Math.max(pane.scrollTop, least));
}

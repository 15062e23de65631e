// Search, pointer and keyboard access to every dot of a map. Dots are never moved: a copy of each
// match is drawn in an overlay.
const HIT_RADIUS_PX = 12;
const MAX_LISTED_MATCHES = 50;
const ARROW_KEY_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const MAP_PROMPT = "Find a title or an author on this map";
const MAP_HELP = "Where dots overlap, a click lists them all. The arrow keys go from dot to dot.";

const getDotTitle = (dot) => dot.querySelector("title").textContent;
const getDistance = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);

function getCircle({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2, radius: Math.max(width, height) / 2 };
}

// The dots that cover this point of the viewport, or else those that cover the center of the
// nearest dot within HIT_RADIUS_PX. The nearest is first.
function findDotsAt(dots, point) {
  const circles = dots.map((dot) => ({ dot, ...getCircle(dot.getBoundingClientRect()) }));
  circles.sort((a, b) => getDistance(a, point) - getDistance(b, point));
  const [nearest] = circles;
  if (!nearest || getDistance(nearest, point) > HIT_RADIUS_PX) return [];
  const findCovering = (target) => circles.filter((circle) => getDistance(circle, target) <= circle.radius);
  const hits = findCovering(point);
  return (hits.length ? hits : findCovering(nearest)).map((circle) => circle.dot);
}

function createDotOutline(dot) {
  const { x, y, radius } = getCircle(dot.getBBox());
  return createSvg("circle", { cx: x, cy: y, r: radius + 2.5 });
}

function createDotLabel(dot) {
  const { x, y, radius } = getCircle(dot.getBBox());
  const mapWidth = dot.ownerSVGElement.viewBox.baseVal.width;
  const label = createSvg("text", { y: y - radius - 6 }, getDotTitle(dot));
  // The text can be measured only after the caller has inserted it.
  queueMicrotask(() => {
    const width = label.getComputedTextLength();
    updateElement(label, { x: Math.max(2, Math.min(x - width / 2, mapWidth - width - 2)) });
  });
  return label;
}

const createMatchCopy = (dot) => updateElement(cloneWithoutIds(dot), { class: "match", tabindex: -1 });

// A translucent rectangle that dims all of these dots.
function createBackdrop(dots) {
  const boxes = dots.map((dot) => dot.getBBox());
  const x = Math.min(...boxes.map((box) => box.x)) - 1;
  const y = Math.min(...boxes.map((box) => box.y)) - 1;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + 1 - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + 1 - y;
  return createSvg("rect", { x, y, width, height, fill: "#fff", opacity: 0.65 });
}

function initializeMap(figure) {
  const dots = queryAll("a.dot", figure);
  if (!dots.length) return;
  const svg = dots[0].ownerSVGElement;
  const scrollContainer = svg.parentElement;
  const matchLayer = svg.appendChild(createSvg("g", { class: "overlay" }));
  const highlightLayer = svg.appendChild(createSvg("g", { class: "overlay" }));
  const input = createHtml("input", { type: "search", placeholder: MAP_PROMPT, "aria-label": MAP_PROMPT });
  const status = createHtml("p", { role: "status", class: "note" });
  const matchList = createHtml("ul", { class: "matches" });
  const popup = createHtml("ul", { class: "choices", hidden: "" });
  let matches = [];
  let clickedDot = dots[0];

  const highlightDot = (dot) => highlightLayer.replaceChildren(createDotOutline(dot), createDotLabel(dot));
  const clearHighlight = () => highlightLayer.replaceChildren();

  function createListItem(dot) {
    const link = createHtml("a", { href: dot.href.baseVal }, getDotTitle(dot));
    for (const type of ["focus", "pointerenter"]) link.addEventListener(type, () => highlightDot(dot));
    for (const type of ["blur", "pointerleave"]) link.addEventListener(type, clearHighlight);
    return createHtml("li", {}, link);
  }

  function updateMatches() {
    const isMatch = createMatcher(input.value);
    matches = input.value.trim() ? dots.filter((dot) => isMatch(getDotTitle(dot))) : [];
    // The shortest title is first, since the query covers the largest proportion of it.
    matches.sort((a, b) => getDotTitle(a).length - getDotTitle(b).length);
    matchList.replaceChildren(...matches.slice(0, MAX_LISTED_MATCHES).map(createListItem));
    status.textContent = formatMatchCount(matches.length, input.value) || MAP_HELP;
    if (matches.length > MAX_LISTED_MATCHES) {
      status.textContent += ` The first ${MAX_LISTED_MATCHES} are listed below the map.`;
    }
    matchLayer.replaceChildren();
    if (!matches.length) return;
    matchLayer.append(createBackdrop(dots), ...matches.map(createDotOutline), ...matches.map(createMatchCopy));
    if (matches.length === 1) matchLayer.append(createDotLabel(matches[0]));
    const getCenterX = (element) => getCircle(element.getBoundingClientRect()).x;
    scrollContainer.scrollLeft += getCenterX(matches[0]) - getCenterX(scrollContainer);
  }

  function showPopup(overlappingDots, point) {
    const heading = createHtml("li", { class: "note" }, `${overlappingDots.length} novels lie here.`);
    popup.replaceChildren(heading, ...overlappingDots.map(createListItem));
    popup.hidden = false;
    const bounds = figure.getBoundingClientRect();
    const fitsBelow = point.y + HIT_RADIUS_PX + popup.offsetHeight <= innerHeight;
    const offsetY = fitsBelow ? HIT_RADIUS_PX : -2.5 * HIT_RADIUS_PX - popup.offsetHeight;
    popup.style.left = `${Math.max(0, Math.min(point.x - bounds.x, bounds.width - popup.offsetWidth))}px`;
    popup.style.top = `${point.y - bounds.y + offsetY}px`;
    popup.querySelector("a").focus({ preventScroll: true });
  }

  function handleClick(event) {
    popup.hidden = true;
    // Enter on a focused dot fires a click with detail 0, whose target is unambiguous.
    if (!event.detail) return;
    const point = { x: event.clientX, y: event.clientY };
    const hits = findDotsAt(event.target.closest(".match") ? matches : dots, point);
    if (!hits.length || hasModifierKey(event)) return;
    event.preventDefault();
    [clickedDot] = hits;
    if (hits.length === 1) followLink(clickedDot);
    else showPopup(hits, point);
  }

  // A roving tabindex makes the whole map a single tab stop.
  function setTabStop(activeDot) {
    for (const dot of dots) dot.setAttribute("tabindex", dot === activeDot ? 0 : -1);
  }

  function moveFocus(event) {
    if (event.altKey || event.metaKey || !dots.includes(event.target)) return;
    const centerXs = new Map(dots.map((dot) => [dot, getCircle(dot.getBBox()).x]));
    const leftToRight = [...dots].sort((a, b) => centerXs.get(a) - centerXs.get(b));
    const index = { Home: 0, End: -1 }[event.key] ?? leftToRight.indexOf(event.target) + ARROW_KEY_STEPS[event.key];
    if (Number.isNaN(index)) return;
    event.preventDefault();
    leftToRight.at(index % dots.length).focus();
  }

  figure.classList.add("map");
  figure.prepend(createHtml("div", { class: "map-search" }, input, status));
  scrollContainer.after(matchList, popup);
  setTabStop(dots[0]);
  updateMatches();
  input.addEventListener("input", updateMatches);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    matches[0]?.focus();
  });
  svg.addEventListener("click", handleClick);
  figure.addEventListener("keydown", moveFocus);
  figure.addEventListener("focusin", ({ target }) => {
    if (!dots.includes(target)) return;
    setTabStop(target);
    highlightDot(target);
  });
  figure.addEventListener("focusout", ({ target }) => dots.includes(target) && clearHighlight());
  addEventListener("pointerdown", ({ target }) => {
    if (!popup.contains(target)) popup.hidden = true;
  });
  figure.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || popup.hidden) return;
    clickedDot.focus({ preventScroll: true });
    popup.hidden = true;
  });
}

registerInitializer("figure[data-file]", initializeMap);

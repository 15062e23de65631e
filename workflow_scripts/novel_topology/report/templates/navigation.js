// Links expand their targets, and Back restores the scroll position. The browser's own restoration
// uses an offset from the top of the page, which is wrong after any <details> has toggled.
history.scrollRestoration = "manual";
const ANCHOR_SELECTOR = "figure[id], details[id], section[id]";
const SCROLL_DEBOUNCE_MS = 200;
const navBar = document.querySelector("nav");
let scrollTimer;

const getHref = (link) => link.getAttribute("href") ?? link.href.baseVal ?? "";

function expandAncestors(target) {
  if (target.closest(".novel[hidden], details[hidden]")) filterNovels("");
  for (let details = target.closest("details"); details; details = details.parentElement.closest("details")) {
    details.open = true;
    runInitializers(details);
  }
}

// The last visible anchor that starts above the middle of the viewport.
function findAnchorInView() {
  return queryAll(ANCHOR_SELECTOR).findLast((element) => {
    if (element.hidden || element.parentElement.closest("[hidden], details:not([open])")) return false;
    return element.getBoundingClientRect().top < innerHeight / 2;
  });
}

// Stores the viewport offset of an anchor: the one that contains `link`, or else one that is in view.
function saveViewState(link) {
  const anchor = link?.closest(ANCHOR_SELECTOR) ?? findAnchorInView() ?? document.querySelector(ANCHOR_SELECTOR);
  const state = {
    anchorId: anchor.id,
    top: anchor.getBoundingClientRect().top,
    isCollapsed: anchor.open === false,
    query: searchInput?.value ?? "",
    focusedHref: link ? getHref(link) : history.state?.focusedHref,
  };
  history.replaceState(state, "");
}

function restoreViewState({ anchorId, top, isCollapsed, query, focusedHref }) {
  const anchor = document.getElementById(anchorId);
  if (searchInput && searchInput.value !== query) filterNovels(query);
  expandAncestors(isCollapsed ? anchor.parentElement : anchor);
  queryAll("a", anchor).find((link) => getHref(link) === focusedHref)?.focus({ preventScroll: true });
  scrollBy(0, anchor.getBoundingClientRect().top - top);
}

function revealTarget(target) {
  expandAncestors(target);
  const focusTarget = target.querySelector(":scope > summary") ?? updateElement(target, { tabindex: -1 });
  focusTarget.focus({ preventScroll: true });
  target.scrollIntoView();
}

function handleNavigation() {
  clearTimeout(scrollTimer);
  const [id, query] = location.hash.slice(1).split("?");
  const target = document.getElementById(id);
  if (id === "compare" && target && query) showComparison(new URLSearchParams(query));
  if (document.getElementById(history.state?.anchorId)) restoreViewState(history.state);
  else if (target) revealTarget(target);
  saveViewState();
}

// Always adds a history entry, which the browser would not do for a link to the current URL.
function followLink(link) {
  saveViewState(link);
  history.pushState(null, "", location.href.split("#")[0] + getHref(link));
  handleNavigation();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.defaultPrevented || hasModifierKey(event)) return;
  if (!getHref(link).startsWith("#")) return;
  event.preventDefault();
  followLink(link);
});
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(saveViewState, SCROLL_DEBOUNCE_MS);
});
addEventListener("popstate", handleNavigation);
if (navBar) {
  const updateNavHeight = () => document.documentElement.style.setProperty("--nav-height", `${navBar.offsetHeight}px`);
  new ResizeObserver(updateNavHeight).observe(navBar);
  updateNavHeight();
}
runInitializers(document.body);
handleNavigation();

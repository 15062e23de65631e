// Text matching by words in any order, and the filter on the list of novels.
// Letters that NFKD does not decompose.
const LETTER_FOLDS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };
// Unicode classifies some apostrophes as letters.
const PUNCTUATION = /[^\p{L}\p{N}\s]|[\u02b9-\u02bf]/gu;
const MAX_EXPANDED_MATCHES = 100;

// Lowercase, without diacritics.
function foldText(text) {
  const stripped = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return stripped.replace(/[^ -~]/gu, (letter) => LETTER_FOLDS[letter] ?? letter);
}

// Returns a predicate on texts. "Pot-Bouille", "pot bouille" and "potbouille" all match each other.
function createMatcher(query) {
  const queryWords = foldText(query).replace(PUNCTUATION, " ").split(/\s+/).filter(Boolean);
  if (!queryWords.length) return (text) => text.includes(query.trim());
  return (text) => {
    const normalized = foldText(text).replace(PUNCTUATION, "");
    const words = normalized.split(/\s+/);
    const spansWords = (prefix) => words.some((_, index) => words.slice(index).join("").startsWith(prefix));
    return queryWords.every((word) => normalized.includes(word) || spansWords(word));
  };
}

function formatMatchCount(count, query) {
  if (!query.trim()) return "";
  if (!count) return `No novel matches “${query.trim()}”.`;
  return `${formatCount(count, "novel")} ${count === 1 ? "matches" : "match"}.`;
}

const searchInput = document.getElementById("search");
const searchStatus = createHtml("p", { role: "status", class: "note" });

function filterNovels(query) {
  const isMatch = createMatcher(query);
  searchInput.value = query;
  for (const novel of queryAll(".novel")) {
    const groupLabel = novel.closest(".novel-group")?.querySelector("h3 bdi");
    const labels = queryAll(":scope > :is(cite, bdi), :scope > summary :is(cite, bdi)", novel);
    novel.hidden = !isMatch([...labels, groupLabel].map((label) => label?.textContent ?? "").join(" "));
  }
  const matchCount = queryAll(".novel:not([hidden])").length;
  const shouldExpand = query.trim() !== "" && matchCount <= MAX_EXPANDED_MATCHES;
  for (const group of new Set(queryAll("details > .novel").map((novel) => novel.parentElement))) {
    group.hidden = !group.querySelector(".novel:not([hidden])");
    group.open ||= shouldExpand && !group.hidden;
  }
  searchStatus.textContent = formatMatchCount(matchCount, query);
}

if (searchInput) {
  searchInput.hidden = false;
  searchInput.after(searchStatus);
  searchInput.addEventListener("input", () => filterNovels(searchInput.value));
}

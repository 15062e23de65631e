// The section #compare, which shows two subjects side by side from the JSON that profiles.py embeds.
// A subject is a group, an author or a novel. Its key, such as "novel:emma", identifies it in a URL.
const MAX_OPTION_LENGTH = 80;
const MAX_FILE_STEM_LENGTH = 40;

const getSubjectType = (key) => key?.split(":")[0];
const isNovel = ({ key }) => getSubjectType(key) === "novel";
const findNovelEntry = ({ books }) => document.getElementById(`novel-${books[0].novel}`);

function indexSubjects({ books, authors, groups, groupNoun, unknownAuthorLabel }) {
  const subjects = new Map();
  const addSubject = (key, name, heading, members) => subjects.set(key, { key, name, heading, books: members });
  const selectBooks = (column, value) => books.filter((book) => book[column] === value);
  for (const name of groups) addSubject(`group:${name}`, name, `By ${groupNoun}`, selectBooks("group", name));
  for (const name of authors) addSubject(`author:${name}`, name, "Authors", selectBooks("author", name));
  for (const author of [...authors, ""]) {
    const authorBooks = selectBooks("author", author).sort((a, b) => a.title.localeCompare(b.title, "en"));
    for (const book of authorBooks) addSubject(`novel:${book.novel}`, book.title, author || unknownAuthorLabel, [book]);
  }
  return subjects;
}

function createSubjectSelector(subjects) {
  const select = createHtml("select");
  for (const { key, name, heading } of subjects.values()) {
    if (select.lastChild?.label !== heading) select.append(createHtml("optgroup", { label: heading }));
    select.lastChild.append(createHtml("option", { value: key }, truncateText(name, MAX_OPTION_LENGTH)));
  }
  return select;
}

function createSubjectLabel(subject) {
  if (!isNovel(subject)) return createHtml("bdi", {}, `${subject.name} (${formatCount(subject.books.length, "book")})`);
  const title = createHtml("cite", {}, subject.name);
  const entry = findNovelEntry(subject);
  return entry ? createHtml("a", { href: `#${entry.id}` }, title) : title;
}

function formatLanguageWarning(pair) {
  const languages = new Set(pair.flatMap(({ books }) => books.map((book) => book.language)).filter(Boolean));
  if (languages.size < 2) return "";
  const codes = [...languages].sort().join(", ");
  return ` These books are in several languages (${codes}), which alone changes lengths and punctuation.`;
}

// Copies the figures of two novels' entries whose scale is the same for every novel. The gaps are
// omitted, since the length curves include them.
function copyEntryFigures(pair) {
  const entries = pair.map((subject) => isNovel(subject) && findNovelEntry(subject));
  if (!entries.every(Boolean)) return [];
  const selector = "figure[data-shared-scale]:not([data-figure=gaps])";
  const [firstFigures, secondFigures] = entries.map((entry) => queryAll(selector, entry));
  return firstFigures.flatMap((first) => {
    const second = secondFigures.find((figure) => figure.dataset.figure === first.dataset.figure);
    if (!second) return [];
    const columns = [first, second].map((figure, side) => {
      const copy = cloneWithoutIds(figure);
      // Cloned buttons have no listeners, and the explanatory note is needed only once.
      const redundantParts = side === 0 ? ".downloads" : ".downloads, figcaption > .note";
      for (const element of queryAll(redundantParts, copy)) element.remove();
      return createHtml("div", {}, createHtml("h4", {}, createHtml("cite", {}, pair[side].name)), copy);
    });
    return createHtml("div", { class: "pair" }, ...columns);
  });
}

// Returns a function that shows the pair named by URL query parameters.
function initializeComparison(section) {
  const data = JSON.parse(section.querySelector("template").content.textContent);
  const subjects = indexSubjects(data);
  const keys = [...subjects.keys()];
  const columnIndices = new Map(data.columns.map((name, index) => [name, index]));
  const selectors = SIDES.map(() => createSubjectSelector(subjects));
  const status = createHtml("p", { role: "status", class: "note" });
  const output = createHtml("div");

  const getValue = (book, column) => book.values[columnIndices.get(column)];
  const getValues = ({ books }, column) => books.map((book) => getValue(book, column)).filter((value) => value !== null);
  const formatSlug = ({ name }) => foldText(name).replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, MAX_FILE_STEM_LENGTH);

  function createFigure(pair, name, svg, columns, caption) {
    const stem = [...pair.map(formatSlug), name].join("_");
    const rows = [["side", "novel", "author", "title", ...columns]];
    for (const subject of pair) {
      for (const book of subject.books) {
        rows.push([subject.name, book.novel, book.author, book.title, ...columns.map((column) => getValue(book, column))]);
      }
    }
    updateElement(svg, { role: "img", "aria-label": `${name}: ${pair[0].name} and ${pair[1].name}` });
    const attachment = createTableAttachment(`${stem}.tsv`, rows);
    return createHtml("figure", { "data-file": stem }, svg, attachment, createHtml("figcaption", {}, caption));
  }

  function renderSelectedPair() {
    const pair = selectors.map((select) => subjects.get(select.value));
    const hasValues = (column) => pair.some((subject) => getValues(subject, column).length);

    const measures = data.measures.filter(({ name }) => hasValues(name));
    const measureFigure = createFigure(
      pair,
      "measures",
      drawMeasures(pair, measures, getValues),
      measures.map(({ name }) => name),
      "Each dot is one book. A scale runs from zero to beyond the highest book of the whole study.",
    );

    let curveCaption = "The higher a curve, the larger the share that has about this length.";
    if (pair.some(({ books }) => books.length > 1)) {
      curveCaption += " A line is the mean of its books, and its band spans them all.";
    }
    const curves = data.curves.filter(({ columns }) => hasValues(columns[0]));
    const curveFigures = curves.map((curve, index) => {
      const svg = drawLengths(pair, curve, getValues);
      return createFigure(pair, curve.name, svg, curve.columns, index === 0 ? curveCaption : "");
    });

    const [firstLabel, secondLabel] = pair.map(createSubjectLabel);
    status.replaceChildren(firstLabel, " beside ", secondLabel, `.${formatLanguageWarning(pair)}`);
    const plots = createHtml("div", { class: "pair" }, measureFigure, createHtml("div", {}, ...curveFigures));
    output.replaceChildren(plots, ...copyEntryFigures(pair));
    runInitializers(output);
  }

  function selectPair(first, second) {
    selectors[0].value = first;
    selectors[1].value = second;
    renderSelectedPair();
  }

  function addCompareLink(entry) {
    const key = entry.dataset.subject ?? entry.id.replace("novel-", "novel:");
    if (!subjects.has(key)) return;
    const link = createHtml("a", { href: `#compare?${new URLSearchParams({ first: key })}` }, "Compare with another");
    entry.querySelector("summary").after(createHtml("p", { class: "note compare-link" }, link));
  }

  function applyQuery(query) {
    const previous = selectors.map((select) => select.value);
    let [first, second] = SIDES.map((name, side) => (subjects.has(query.get(name)) ? query.get(name) : previous[side]));
    if (!query.has("second")) {
      // Pair it with a previously selected subject of the same type, or else with any of that type.
      const isPartner = (key) => key !== first && getSubjectType(key) === getSubjectType(first);
      second = [...previous, ...keys].find(isPartner) ?? second;
    }
    if (first !== previous[0] || second !== previous[1]) selectPair(first, second);
  }

  const labels = ["First", "Second"].map((text, side) => createHtml("label", {}, text, selectors[side]));
  section.append(createHtml("div", { class: "selectors" }, ...labels), status, output);
  section.addEventListener("change", ({ target }) => {
    if (!selectors.includes(target)) return;
    renderSelectedPair();
    const query = new URLSearchParams(SIDES.map((name, side) => [name, selectors[side].value]));
    history.replaceState(history.state, "", `${location.href.split("#")[0]}#compare?${query}`);
  });

  // Start with the first two subjects of one type: groups, or else authors, or else novels.
  const startIndex = keys.findIndex((key, index) => getSubjectType(key) === getSubjectType(keys[index + 1]));
  selectPair(keys[startIndex], keys[startIndex + 1]);
  registerInitializer("details.novel, details[data-subject]", addCompareLink);
  return applyQuery;
}

const comparisonSection = document.getElementById("compare");
const showComparison = comparisonSection && initializeComparison(comparisonSection);

// The SVG plots of comparison.js. `pair` holds two subjects, and `getValues(subject, column)` returns
// the non-missing values of a subject's books.
const SIDES = ["first", "second"];
const CURVE_BINS_PER_TICK = 4;

const computeMean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const computeMax = (values) => Math.max(...values);
const computeMin = (values) => Math.min(...values);

function truncateText(text, maxLength) {
  const characters = [...text];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join("")}…` : text;
}

// The same format as `format_range` in profiles/descriptions.py.
function formatRange(values, suffix = "") {
  const formatBound = (bound) => bound.toLocaleString("en", { maximumFractionDigits: bound < 10 ? 1 : 0 });
  const bounds = new Set([computeMin(values), computeMax(values)].map(formatBound));
  return [...bounds].join(" to ") + suffix;
}

function drawLegend(names, getSymbolAttributes, top) {
  return names.map((name, side) => {
    const y = top + 16 * side;
    const symbol = createSvg("path", getSymbolAttributes(y - 4));
    return createSvg("g", { class: SIDES[side] }, symbol, createSvg("text", { x: 26, y }, truncateText(name, 48)));
  });
}

// One strip plot for each measure, with a dot for each book.
function drawMeasures(pair, measures, getValues) {
  const rows = measures.map(({ name, label, suffix, axisLimit }, rowIndex) => {
    const strips = pair.map((subject, side) => {
      const values = getValues(subject, name);
      const y = 10 + 12 * side;
      const d = values.map((value) => `M${(16 + (226 * value) / axisLimit).toFixed(1)} ${y}h.01`).join("");
      const range = values.length ? formatRange(values, suffix) : "no value";
      const rangeLabel = createSvg("text", { class: "value", x: 356, y: y + 4 }, range);
      return createSvg("g", { class: SIDES[side] }, createSvg("path", { class: "dots", d }), rangeLabel);
    });
    return createSvg(
      "g",
      { transform: `translate(0 ${54 + 42 * rowIndex})`, "data-measure": name },
      createSvg("text", { x: 4 }, label),
      createSvg("path", { class: "axis", d: "M16 16h226" }),
      createSvg("text", { class: "axis-label", x: 4, y: 19 }, "0"),
      createSvg("text", { class: "axis-label", x: 248, y: 19 }, formatRange([axisLimit], suffix)),
      ...strips,
    );
  });
  const legend = drawLegend(pair.map(({ name }) => name), (y) => ({ class: "dots", d: `M13 ${y}h.01` }), 14);
  return createSvg("svg", { class: "scales", viewBox: `0 0 360 ${44 + 42 * rows.length}` }, ...legend, ...rows);
}

// Each subject's mean distribution of lengths, with a band from the minimum to the maximum.
function drawLengths(pair, { label, columns }, getValues) {
  // Indexed by side, bin and book.
  const percentages = pair.map((subject) => columns.map((column) => getValues(subject, column)));
  const hasValues = (side) => percentages[side][0].length > 0;
  const maxPercentage = computeMax(percentages.flat().map((values) => Math.max(1, ...values)));
  const axisLimit = 5 * Math.ceil(maxPercentage / 5);
  const getX = (binIndex) => 32 + (304 * binIndex) / (columns.length - 1);
  const getY = (percentage) => 140 - (84 * percentage) / axisLimit;
  const formatPoints = (bins, aggregate) =>
    bins.map((values, binIndex) => `${getX(binIndex).toFixed(1)} ${getY(aggregate(values)).toFixed(1)}`);

  const curves = percentages.map((bins, side) => {
    if (!hasValues(side)) return "";
    const outline = [...formatPoints(bins, computeMax), ...formatPoints(bins, computeMin).reverse()];
    const band = createSvg("path", { class: "band", d: `M${outline.join(" ")}z` });
    const line = createSvg("path", { class: "curve", d: `M${formatPoints(bins, computeMean).join(" ")}` });
    return createSvg("g", { class: SIDES[side] }, band, line);
  });
  const tickIndices = [...columns.keys()].filter((index) => index % CURVE_BINS_PER_TICK === 0);
  const tickMarks = tickIndices.map((index) => `M${getX(index)} 140v3`).join("");
  // The length doubles every two bins, and the last bin has no upper bound.
  const formatTick = (index) => formatRange([2 ** (index / 2)], index === columns.length - 1 ? "+" : "");
  const names = pair.map(({ name }, side) => (hasValues(side) ? name : `${truncateText(name, 36)} (no value)`));
  return createSvg(
    "svg",
    { class: "lengths", viewBox: "0 0 360 168" },
    createSvg("text", { class: "name", x: 4, y: 14 }, label),
    ...drawLegend(names, (y) => ({ class: "curve", d: `M4 ${y}h18` }), 30),
    createSvg("path", { class: "axis", d: `M29 56h3V140H336${tickMarks}` }),
    createSvg("text", { class: "axis-label value", x: 27, y: 60 }, `${axisLimit}%`),
    createSvg("text", { class: "axis-label value", x: 27, y: 142 }, "0"),
    ...tickIndices.map((index) => createSvg("text", { class: "axis-label tick", x: getX(index), y: 153 }, formatTick(index))),
    createSvg("text", { class: "axis-label tick", x: 184, y: 165 }, "Length in words"),
    ...curves,
  );
}

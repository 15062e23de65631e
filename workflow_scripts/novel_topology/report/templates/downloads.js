// Each <figure data-file="STEM"> gets download buttons for its SVG and for each
// <template data-file="NAME"> within it.
const INHERITED_PROPERTIES = `color fill fill-opacity fill-rule stroke stroke-width stroke-opacity
  stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin paint-order marker-start marker-mid
  marker-end font-family font-size font-style font-weight font-variant-numeric letter-spacing text-anchor
  dominant-baseline white-space shape-rendering image-rendering visibility`.split(/\s+/);
// Properties that are not inherited, with their initial values.
const INITIAL_VALUES = { opacity: "1", "vector-effect": "none", "mix-blend-mode": "normal", "unicode-bidi": "normal" };
const OBJECT_URL_LIFETIME_MS = 60_000;

// A deep copy with inline styles, which renders the same without the page's style sheet.
function cloneWithStyles(original, parentValues) {
  const copy = original.cloneNode();
  const style = getComputedStyle(original);
  const values = Object.fromEntries(INHERITED_PROPERTIES.map((name) => [name, style.getPropertyValue(name)]));
  for (const [name, defaultValue] of Object.entries({ ...values, ...parentValues, ...INITIAL_VALUES })) {
    const value = style.getPropertyValue(name);
    const isDeclared = copy.hasAttribute(name) || copy.style.getPropertyValue(name);
    const isInheritedFromPage = !parentValues && name in values;
    if (value !== defaultValue || isDeclared || isInheritedFromPage) copy.style.setProperty(name, value);
  }
  if (style.display === "none" && original.getBBox) copy.style.display = "none";
  // The targets of links exist only in the page.
  if (copy.localName === "a") ["href", "xlink:href"].forEach((name) => copy.removeAttribute(name));
  copy.removeAttribute("tabindex");
  for (const child of original.childNodes) {
    if (child.matches?.(".overlay")) continue;
    copy.append(child instanceof Element ? cloneWithStyles(child, values) : child.cloneNode());
  }
  return copy;
}

function exportSvg(svg) {
  const copy = cloneWithStyles(svg);
  const { width, height } = svg.getBoundingClientRect();
  for (const name of ["min-width", "max-width"]) copy.style.removeProperty(name);
  const background = getComputedStyle(svg).backgroundColor;
  copy.style.backgroundColor = background === "rgba(0, 0, 0, 0)" ? "#fff" : background;
  const text = new XMLSerializer().serializeToString(updateElement(copy, { width, height }));
  // HTML allows control characters in text, and XML does not.
  return new Blob([text.replace(/[\0-\x08\v\f\x0e-\x1f]/g, " ")], { type: "image/svg+xml" });
}

// The inverse of `attach_file` in attachments.py.
async function readAttachment(template) {
  const text = template.content.textContent;
  if (!("gzip" in template.dataset)) return new Blob([text]);
  const compressed = new Blob([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))]);
  return new Response(compressed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

function createDownloadButton(fileName, label, createBlob) {
  const button = createHtml("button", { type: "button", title: `Save ${fileName}`, value: fileName }, label);
  button.addEventListener("click", async () => {
    const href = URL.createObjectURL(await createBlob());
    createHtml("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
  });
  return button;
}

// As in io/tables.py, an apostrophe escapes text that a spreadsheet would evaluate as a formula.
function formatCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = value.replace(/^[=+\-@]/, "'$&");
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function createTableAttachment(fileName, rows) {
  const template = createHtml("template", { "data-file": fileName });
  template.content.append(rows.map((row) => `${row.map(formatCell).join("\t")}\n`).join(""));
  return template;
}

function addDownloadButtons(figure) {
  const stem = figure.dataset.file;
  const attachments = queryAll("template[data-file]", figure);
  const getFormat = (attachment) => attachment.dataset.file.split(".").pop().toUpperCase();
  const buttons = attachments.map((attachment) => {
    const fileName = attachment.dataset.file;
    const format = getFormat(attachment);
    const isFormatUnique = attachments.filter((other) => getFormat(other) === format).length === 1;
    const suffix = fileName.replace(`${stem}_`, "").replace(/\.\w+$/, "");
    const label = `Save ${isFormatUnique ? "data" : suffix.replaceAll("_", " ")} (${format})`;
    return createDownloadButton(fileName, label, () => readAttachment(attachment));
  });
  const svg = figure.querySelector("svg:not(.marker)");
  if (svg) buttons.unshift(createDownloadButton(`${stem}.svg`, "Save figure (SVG)", () => exportSvg(svg)));
  figure.append(createHtml("div", { class: "downloads" }, ...buttons));
}

registerInitializer("figure[data-file]", addDownloadButtons);

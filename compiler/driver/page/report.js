"use strict";

const pageSize = 100;
const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");
const data = JSON.parse(byId("data").textContent);
const declarations = data.report.declarations;

/** Strings among the children become text nodes, so nothing from a header is ever read as markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function groupBy(entries, keyOf) {
  const groups = new Map();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(entry);
  }
  return [...groups].sort((a, b) => b[1].length - a[1].length);
}

const isBound = (entry) => entry.status === "bound";
const clausesOf = (entry) => entry.contract ?? [];
const guessesOf = (entry) => clausesOf(entry).filter((clause) => clause.evidence === "guess");
const headerOf = (entry) => entry.location.replace(/:\d+$/, "") || "(no header)";

/** A name's scopes and last part, without template arguments or an operator's symbol. */
function partsOf(name) {
  let plain = name.replace(/\boperator\b.*/, "operator");
  for (let before; before !== plain; ) [before, plain] = [plain, plain.replace(/<[^<>]*>/g, "")];
  return plain.split("::");
}

const types = new Set(
  declarations.filter((entry) => ["class", "enum", "template"].includes(entry.kind)).map((entry) => partsOf(entry.name).join("::")),
);

/** The scopes before the first that is a type. */
function namespaceOf(entry) {
  const scopes = partsOf(entry.name).slice(0, -1);
  const firstType = scopes.findIndex((_, i) => types.has(scopes.slice(0, i + 1).join("::")));
  return (firstType < 0 ? scopes : scopes.slice(0, firstType)).join("::") || "(global)";
}

/** A reason without what is particular to one declaration. The line of a rule stays, as it is the fix. */
function patternOf(entry) {
  return entry.reason
    .replace(/^(Its Java signature), .* belongs to .*?\. (?=[A-Z])/s, "$1 belongs to another function. ")
    .replace(/^(It does not compile): .*\. (?=[A-Z])/s, "$1. ")
    .replace(/(?<!\w)'.*?'(?!\w)/gs, "'…'")
    .replace(/match = ".*?"/g, 'match = "…"');
}

/** Shows the items a page at a time, since a large library has tens of thousands. */
function paged(items, show) {
  const list = element("div", {});
  const addPage = (start) => {
    const end = start + pageSize;
    list.append(...items.slice(start, end).map(show));
    if (end >= items.length) return;
    const more = element("button", { className: "more" }, `Show more (${number(items.length - end)} left)`);
    more.onclick = () => {
      more.remove();
      addPage(end);
    };
    list.append(more);
  };
  addPage(0);
  return list;
}

function showDeclaration(entry) {
  const facts = element("dl", {});
  const add = (label, values, tag) => {
    if (values[0]) facts.append(element("dt", {}, label), ...values.map((value) => element("dd", {}, element(tag, {}, value))));
  };
  add("C++", [entry.signature], "code");
  add("Java", entry.java.split("; "), "code");
  add("Only on", [entry.platforms?.join(", ")], "span");
  add("Not on", Object.entries(entry.absent ?? {}).map(([platform, reason]) => `${platform}. ${reason}`), "span");
  add("Contract", clausesOf(entry).map((clause) => `${clause.subject} ${clause.fact} (${clause.evidence})`), "span");
  add("Rule", guessesOf(entry).map((clause) => clause.rule).filter(Boolean), "code");
  add(isBound(entry) ? "Note" : "Why", [entry.reason], "span");
  add("At", [entry.location], "small");
  const status = element("span", { className: entry.status }, isBound(entry) ? "bound" : "left out");
  return element("article", {}, element("h2", {}, entry.name), element("span", { className: "faint" }, `${entry.kind}, `), status, facts);
}

function showGroup(entries, ...heading) {
  const group = element("details", {}, element("summary", {}, ...heading));
  group.addEventListener("click", () => group.append(paged(entries, showDeclaration)), { once: true });
  return group;
}

function showCoverage(entries, keyOf) {
  return paged(groupBy(entries, keyOf), ([name, members]) => {
    const bound = members.filter(isBound).length;
    const count = element("span", { className: "count" }, `${number(bound)} of ${number(members.length)}`);
    return showGroup(members, element("code", {}, name), count, element("progress", { max: members.length, value: bound, title: "Bound" }));
  });
}

function showReasons(entries) {
  const skipped = entries.filter((entry) => !isBound(entry));
  if (skipped.length === 0) return element("p", {}, "None of these was left out.");
  return paged(groupBy(skipped, patternOf), ([pattern, members]) => {
    const isShared = members.every((entry) => entry.reason === members[0].reason);
    const count = element("span", { className: "count skipped" }, number(members.length));
    return showGroup(members, element("span", {}, isShared ? members[0].reason : pattern), count);
  });
}

function showGuesses(entries) {
  const guessed = entries.filter((entry) => guessesOf(entry).length > 0);
  if (guessed.length === 0) return element("p", {}, "Nothing was guessed about these.");
  return paged(guessed, showDeclaration);
}

const views = {
  Declarations: (entries) => paged(entries, showDeclaration),
  Headers: (entries) => showCoverage(entries, headerOf),
  Namespaces: (entries) => showCoverage(entries, namespaceOf),
  "Left out": showReasons,
  Guesses: showGuesses,
};
let view = "Declarations";

const searchable = declarations.map((entry) => [entry.name, entry.signature, entry.java, entry.location, entry.reason, ...(entry.platforms ?? [])].join("\n").toLowerCase());

function matching() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [status, kind] = [byId("status").value, byId("kind").value];
  const found = declarations.filter(
    (entry, i) => (!status || entry.status === status) && (!kind || entry.kind === kind) && words.every((word) => searchable[i].includes(word)),
  );
  // What has the name comes before what only mentions it.
  const named = new Set(found.filter((entry) => words.every((word) => entry.name.toLowerCase().includes(word))));
  return [...named, ...found.filter((entry) => !named.has(entry))];
}

function update() {
  const entries = matching();
  const bound = entries.filter(isBound).length;
  const share = entries.length === declarations.length ? "" : `${number(entries.length)} of `;
  byId("summary").textContent = `${share}${number(declarations.length)} declarations: ${number(bound)} bound, ${number(entries.length - bound)} left out.`;
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.textContent === view);
  byId("results").replaceChildren(entries.length > 0 ? views[view](entries) : element("p", {}, "Nothing matches."));
}

document.title = `${data.package} – Sunda report`;
byId("package").textContent = data.package;
for (const [kind] of groupBy(declarations, (entry) => entry.kind)) byId("kind").append(element("option", {}, kind));
for (const name of Object.keys(views)) {
  const onclick = () => {
    view = name;
    update();
  };
  byId("views").append(element("button", { onclick }, name));
}
for (const id of ["search", "status", "kind"]) byId(id).oninput = update;
update();

// Filters the issues, and builds the rows of a rule only when it is opened. Stored text is only ever set as text.
"use strict";
const FIRST_RULES = 12, FIRST_ROWS = 20, MORE_ROWS = 200, MOST_FOLDERS = 300;
const data = JSON.parse(document.getElementById("data").textContent);
const form = document.querySelector(".filters"), allRules = document.getElementById("all-rules");
const number = (value) => value.toLocaleString("en");
const counted = (total, noun) => `${number(total)} ${noun}${total === 1 ? "" : "s"}`;

const groups = [...document.querySelectorAll(".rule")].map((box, index) => ({
  box,
  all: data.rules[index].map(([file, lines, moreLines, ...indexes]) => {
    const issue = { file, lines, moreLines };
    data.fields.forEach((field, at) => (issue[field] = data.texts[indexes[at]]));
    return issue;
  }),
}));
const total = groups.reduce((sum, group) => sum + group.all.length, 0);
let showsAllRules = false;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
const link = (href, child) => (href ? element("a", { href }, child) : child);

function cell(label, className, ...children) {
  const made = element("td", { className }, element("div", {}, ...children));
  made.dataset.label = label;
  return made;
}

function fileCell({ file, lines, moreLines, codeUrl }) {
  if (!file) return cell("File", "file", "The rule's whole scope");
  const url = codeUrl && codeUrl + file.split("/").map(encodeURIComponent).join("/");
  const atLine = (line) => (url && line ? `${url}#L${line}` : url);
  const listed = lines.flatMap((line, at) => [at ? ", " : lines.length > 1 ? "Lines " : "Line ", link(atLine(line), `${line}`)]);
  const rest = moreLines ? ` and ${number(moreLines)} more` : "";
  // A long path breaks after a slash.
  const path = file.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]);
  return cell("File", "file", link(atLine(lines[0]), element("code", {}, ...path)), element("small", {}, ...listed, rest));
}

const row = (issue) =>
  element("tr", {},
    cell("Status", "", element("span", { className: `badge ${issue.status}` }, issue.statusName)),
    fileCell(issue),
    cell("Problem", "", ...prose(issue.message), element("small", {}, ...prose(issue.action))),
    cell("Where", "", link(issue.placeUrl, issue.placeName)),
    cell("Open for", "figure", issue.age));

function list({ box, shown }) {
  if (!box.open || box.querySelector(".listing")) return;
  box.append(document.getElementById("issues").content.cloneNode(true));
  const body = box.querySelector("tbody"), more = box.querySelector("button");
  const add = (rows) => {
    body.append(...shown.slice(body.rows.length, body.rows.length + rows).map(row));
    const left = shown.length - body.rows.length;
    more.hidden = !left;
    more.textContent = left > MORE_ROWS ? `Show ${MORE_ROWS} more of ${number(left)}` : `Show ${left} more`;
  };
  more.onclick = () => add(MORE_ROWS);
  add(FIRST_ROWS);
}

function badges(issues) {
  return Object.entries(data.tallies).flatMap(([status, words]) => {
    const count = issues.filter((issue) => issue.status === status).length;
    return count ? [element("span", { className: `badge ${status}` }, `${number(count)} ${words}`)] : [];
  });
}

function filter() {
  const { rule, folder, status, place } = Object.fromEntries(new FormData(form));
  const start = folder.trim().replaceAll("\\", "/").replace(/^\.?\//, "").toLowerCase();
  // A whole folder's name means that folder alone. Anything else is the start of a path, still being typed.
  const prefix = folders.has(`${start}/`) ? `${start}/` : start;
  const fits = (issue) =>
    (!status || issue.status === status) && (!place || issue.place === place) && issue.file.toLowerCase().startsWith(prefix);
  for (const group of groups) group.shown = !rule || group.box.dataset.rule === rule ? group.all.filter(fits) : [];
  const left = groups.filter((group) => group.shown.length).sort((a, b) => b.shown.length - a.shown.length);
  const found = left.reduce((sum, group) => sum + group.shown.length, 0);
  const visible = showsAllRules ? left : left.slice(0, FIRST_RULES);
  const isFew = left.length === 1 || found <= FIRST_ROWS;
  for (const group of visible) {
    group.box.querySelector(".count b").textContent = number(group.shown.length);
    group.box.querySelector(".statuses").replaceChildren(...badges(group.shown));
    group.box.querySelector(".listing")?.remove();
    group.box.open = isFew || (group.box.open && !group.openedItself);
    group.openedItself = isFew;
    list(group);
  }
  document.querySelector(".rules").replaceChildren(...visible.map((group) => group.box));
  allRules.hidden = visible.length === left.length;
  allRules.textContent = `Show all ${counted(left.length, "rule")}`;
  const share = found === total ? counted(total, "issue") : `${number(found)} of ${counted(total, "issue")}`;
  form.elements.shown.textContent = found ? `${share}, under ${counted(left.length, "rule")}.` : "No issue fits these filters.";
  form.querySelector("[type=reset]").hidden = !(rule || folder || status || place);
}

// The filters are kept in the address, so that a view can be sent to someone.
function toAddress() {
  const chosen = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  filter();
  history.replaceState(null, "", location.href.split("#")[0] + (`${chosen}` && `#${chosen}`));
}

function fromAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const control of form.querySelectorAll("[name]")) {
    control.value = chosen.get(control.name) ?? "";
    if (control.selectedIndex < 0) control.value = "";
  }
  filter();
  if (location.hash) document.getElementById("open").scrollIntoView();
}

const folders = new Map();
for (const { file } of groups.flatMap((group) => group.all)) {
  for (let end = file.indexOf("/"); end >= 0; end = file.indexOf("/", end + 1)) {
    const name = file.slice(0, end + 1), key = name.toLowerCase();
    folders.set(key, { name, count: (folders.get(key)?.count ?? 0) + 1 });
  }
}
const largest = [...folders.values()].sort((a, b) => b.count - a.count).slice(0, MOST_FOLDERS);
document.getElementById("folders").append(
  ...largest.map(({ name, count }) => element("option", { value: name, label: counted(count, "issue") })));

for (const group of groups) group.box.ontoggle = () => list(group);
form.oninput = toAddress;
form.onsubmit = (event) => event.preventDefault();
form.onreset = (event) => {
  event.preventDefault();
  for (const control of form.querySelectorAll("[name]")) control.value = "";
  toAddress();
};
allRules.onclick = () => {
  showsAllRules = true;
  filter();
};
onhashchange = fromAddress;
form.hidden = false;
fromAddress();

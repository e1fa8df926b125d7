
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
// Every local file may share one storage, so each key names its assignment.
const prefix = `quizgen:1:${data.assignment}`;
const PAUSE_MS = 800;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

let student = "";
// Where this student's answers are kept, under whichever of their IDs they typed.
let home = "";
// One for each part on show: { question, part, label, rules, key, element, inputs }.
let fields = [];
let unsaved = false;
// A hash of the answers as they were last downloaded or copied.
let handedIn = "";

// Finding a student's problems and initials, as pack.py does.

const tagOf = (id) => sha256(`${data.assignment}:${id}`).slice(0, data.tagLength);
// A `PackStudent`. A version 1 pack has none.
const personOf = (tag) => data.people[tag] ?? [tag, "", ""];

function findId(typed) {
  const plain = typed.normalize("NFKC").trim().replace(/^#/, "").toLowerCase();
  return [plain, plain.replace(/^0+(?=\d+$)/, "")].find((id) => tagOf(id) in data.students);
}

function openInitials(id, sealed) {
  const bytes = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const mask = bytes(sha256(`${data.assignment}:initials:${id}`));
  const opened = bytes(sealed).map((byte, k) => byte ^ mask[k]);
  return new TextDecoder().decode(opened).trim();
}

function inflated(packed) {
  const bytes = new Response(Uint8Array.from(atob(packed), (character) => character.charCodeAt(0)));
  return new Response(bytes.body.pipeThrough(new DecompressionStream("deflate")));
}

const blobOf = async (type, packed) => new Blob([await inflated(packed).arrayBuffer()], { type });

async function imageUri(index) {
  const reader = new FileReader();
  reader.readAsDataURL(await blobOf(...data.images[index]));
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result;
}

// The record, with each image in the place of its stand-in.
async function withImages(record) {
  const pieces = JSON.stringify(record).split(new RegExp(`${data.imageStandIn}(\\d+)`));
  return JSON.parse((await Promise.all(pieces.map((piece, k) => (k % 2 ? imageUri(piece) : piece)))).join(""));
}

async function unpack(shelves, index) {
  const shelf = await inflated(shelves[Math.floor(index / data.shelf)]).json();
  return withImages(shelf[index % data.shelf]);
}

async function loadFile([name, index]) {
  // With a type that names text, a phone may add .txt to the file's name.
  return [name, URL.createObjectURL(await blobOf("application/octet-stream", data.files[index]))];
}

async function loadProblem(index) {
  const [title, worth, question, partIndexes, fileIndexes] = await unpack(data.problems, index);
  const parts = await Promise.all(partIndexes.map((k) => unpack(data.parts, k)));
  return { title, worth, question, parts, files: new Map(await Promise.all(fileIndexes.map(loadFile))) };
}

// Storage, which a browser may refuse.

function recall(storage, key) {
  try {
    return window[storage].getItem(key) ?? "";
  } catch {
    return "";
  }
}

function keep(storage, key, value) {
  try {
    if (value) window[storage].setItem(key, value);
    else window[storage].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

// Pages made from a version 1 pack kept each answer under the ID that was typed.
function gather(tags, { question, part, key }) {
  const others = tags.map((tag) => `${prefix}:${tag}:${question}:${part}`);
  const answer = [...others, key].map((each) => recall("localStorage", each)).find(Boolean) ?? "";
  if (keep("localStorage", key, answer)) {
    for (const other of others) if (other !== key) keep("localStorage", other, "");
  }
  return answer;
}

// Showing the problems.

// Only the HTML that quizgen rendered goes in `markup`. All else is set as text.
function build(template, texts = {}, markup = {}) {
  const element = byId(template).content.firstElementChild.cloneNode(true);
  for (const name in texts) element.querySelector(`.${name}`).textContent = texts[name];
  for (const name in markup) element.querySelector(`.${name}`).innerHTML = markup[name];
  return element;
}

function buildControl(name, type, options) {
  const control = build(type);
  options.forEach((text, k) => {
    const option = build("option", { letter: `${LETTERS[k]}.` }, { text });
    Object.assign(option.querySelector("input"), { type, name, value: LETTERS[k] });
    control.append(option);
  });
  return control;
}

function buildPart(name, label, { worth, prompt, instruction, control: type, options }) {
  const element = build("part", { label, worth, instruction }, { prompt });
  const control = buildControl(name, type, options);
  element.querySelector(".echo").before(control);
  element.querySelector(".asked").id = `${name}-asked`;
  element.querySelector(".instruction").id = `${name}-instruction`;
  element.querySelector(".remark").id = `${name}-remark`;
  control.setAttribute("aria-labelledby", `${name}-asked`);
  control.setAttribute("aria-describedby", `${name}-instruction ${name}-remark`);
  return element;
}

function offerFiles(section, files) {
  for (const name of files.keys()) {
    section.querySelector(".files").appendChild(build("file-link", { name })).dataset.file = name;
  }
  for (const link of section.querySelectorAll("a[data-file]")) {
    const name = link.dataset.file;
    if (files.has(name)) Object.assign(link, { href: files.get(name), download: name });
  }
}

function buildProblem(tags, { title, worth, question, parts, files }, position) {
  const heading = title ? `${position + 1}. ${title}` : `Question ${position + 1}`;
  const section = build("problem", { title: heading, worth }, { question });
  parts.forEach((part, k) => {
    const label = `${position + 1}${data.labels[k]}`;
    const element = section.appendChild(buildPart(`part-${fields.length}`, label, part));
    const field = { question: data.questions[position], part: part.id, label, rules: part.rules, element };
    field.key = `${home}:${field.question}:${field.part}`;
    field.inputs = [...element.querySelectorAll("input, textarea")];
    fields.push(field);
    fill(field, gather(tags, field));
    element.addEventListener("input", () => save(field));
  });
  offerFiles(section, files);
  for (const block of section.querySelectorAll("pre")) block.classList.add("scroll");
  return section;
}

async function enter(typed) {
  const id = findId(typed);
  const tag = id && tagOf(id);
  byId("student").setAttribute("aria-invalid", !tag);
  byId("unknown").textContent = tag
    ? ""
    : `There are no problems for "${typed}". Try your login, email or student number. ` +
      "If you enrolled late, ask your instructor for the newest handout.";
  if (!tag) return;
  const problems = await Promise.all(data.papers[data.students[tag]].map(loadProblem));
  byId("instructions").innerHTML = await withImages(data.instructions);
  const [owner, sealed, letter] = personOf(tag);
  [student, fields, home] = [typed, [], `${prefix}:${owner}`];
  const tags = [tag, ...Object.keys(data.people).filter((other) => personOf(other)[0] === owner)];
  handedIn = recall("localStorage", home);
  byId("problems").replaceChildren(...problems.map((problem, k) => buildProblem(tags, problem, k)));
  const initials = openInitials(id, sealed);
  for (const who of document.querySelectorAll(".who")) who.textContent = typed;
  byId("initials").textContent = initials;
  byId("named").hidden = !initials;
  byId("letter").textContent = letter && `, version ${letter}`;
  keep("sessionStorage", prefix, typed);
  showKept(keep("localStorage", prefix, "probe") && keep("localStorage", prefix, ""));
  showWork(true);
  refresh();
  fields.forEach(annotate);
}

function leave() {
  if (unsaved && !confirm("Your answers are not kept. Leave without downloading them?")) return;
  keep("sessionStorage", prefix, "");
  [student, fields, unsaved] = ["", [], false];
  byId("problems").replaceChildren();
  byId("student").value = byId("letter").textContent = "";
  showWork(false);
}

function showWork(working) {
  byId("work").hidden = !working;
  byId("entry").hidden = working;
  byId(working ? "greeting" : "student").focus({ preventScroll: working });
}

function showKept(kept) {
  byId("kept").hidden = !kept;
  byId("not-kept").hidden = kept;
}

// Answers.

const oneLine = (text) => text.replace(/[\s\x1c-\x1f\x85]+/g, " ").trim();
const tidyLines = (text) => text.trim().split(/[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/).map(oneLine).join("\n");
const answerOf = ({ rules, inputs }) => inputs.filter((i) => rules || i.checked).map((i) => i.value).join(", ");
const tidyAnswerOf = (field) => (field.rules?.kind === "text" ? tidyLines : oneLine)(answerOf(field));
const blanks = () => fields.filter((field) => !oneLine(answerOf(field)));
const warningOf = (field) => (field.rules ? warningFor(answerOf(field), field.rules, data.common) : "");
const reminderOf = (field) => (field.rules && !warningOf(field) ? reminderFor(answerOf(field), field.rules) : "");
const answersHash = () => sha256(JSON.stringify(fields.map(tidyAnswerOf)));

function fill({ rules, inputs }, answer) {
  for (const input of inputs) {
    if (rules) input.value = answer;
    else input.checked = answer.split(", ").includes(input.value);
  }
}

function save(field) {
  if (!keep("localStorage", field.key, answerOf(field))) {
    unsaved = true;
    showKept(false);
  }
  // A bracket that is open while the student types needs no warning yet.
  clearTimeout(field.timer);
  if (warningOf(field) || reminderOf(field)) field.timer = setTimeout(annotate, PAUSE_MS, field);
  else annotate(field);
  refresh();
}

// Under a field: the whole of an answer that overflows it, and any warning or reminder.
function annotate(field) {
  if (!field.rules) return;
  const [input, remark, warning] = [field.inputs[0], field.element.querySelector(".remark"), warningOf(field)];
  field.element.querySelector(".echo").textContent = input.scrollWidth > input.clientWidth ? input.value : "";
  input.setAttribute("aria-invalid", Boolean(warning));
  remark.textContent = warning || reminderOf(field);
  remark.classList.toggle("alarm", Boolean(warning));
}

function linkTo({ label, inputs }) {
  const link = Object.assign(document.createElement("a"), { href: "#", textContent: label });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    inputs[0].focus();
  });
  return link;
}

function paragraph(...pieces) {
  const element = document.createElement("p");
  element.append(...pieces);
  return element;
}

const remarks = (remarkOf) => fields.filter(remarkOf).map((field) => paragraph(linkTo(field), " ", remarkOf(field)));

function faults() {
  const links = blanks().flatMap((field, k) => [k ? ", " : " ", linkTo(field)]);
  const blank = paragraph("Still blank, and worth nothing if left so:", ...links, ".");
  return [...remarks(warningOf), ...(links.length ? [blank] : [])];
}

function refresh() {
  const answered = fields.length - blanks().length;
  byId("count").textContent = `You have answered ${answered} of ${fields.length} parts.`;
  byId("file").value = answerFile();
  byId("warning").hidden = true;
  byId("downloaded").textContent = byId("copied").textContent = "";
  byId("stale").hidden = !handedIn || handedIn === answersHash();
  byId("reminders").replaceChildren(...remarks(reminderOf));
  for (const id of ["faults", "text-faults"]) byId(id).replaceChildren(...faults());
}

function erase() {
  if (!confirm("Erase all your answers from this browser?")) return;
  for (const key of [home, ...fields.map((field) => field.key)]) keep("localStorage", key, "");
  unsaved = false;
  leave();
}

// Handing in. The file and its name are those of answer_file.py.

function answerFile() {
  let text = data.emptyFile.replace(/^student:.*$/m, () => `student: ${oneLine(student)}`);
  fields.forEach((field, k) => {
    if (field.question !== fields[k - 1]?.question) text += `\n[${field.question}]\n`;
    const lines = tidyAnswerOf(field).split("\n");
    text += lines.map((line, n) => `${n ? "|" : `${field.part}:`} ${line}`.trimEnd() + "\n").join("");
  });
  return text;
}

function download() {
  const words = `${data.title} ${student} answers`.toLowerCase().match(/[a-z0-9]+/g);
  const link = document.createElement("a");
  link.download = `${words.join("-")}.txt`;
  link.href = URL.createObjectURL(new Blob([answerFile()], { type: "text/plain;charset=utf-8" }));
  link.click();
  noteHandedIn();
  byId("download").focus();
  byId("downloaded").textContent =
    `Look for ${link.download} in your downloads. You have not handed in until you upload it.`;
}

function copy() {
  byId("file").select();
  // Browsers withhold navigator.clipboard from a page that is served over http.
  const copied = document.execCommand("copy");
  if (copied) noteHandedIn();
  byId("copied").textContent = copied
    ? "Copied. You have not handed in until you paste and submit it."
    : "The text is selected. Copy it with your browser's own command.";
}

function noteHandedIn() {
  [unsaved, handedIn] = [false, answersHash()];
  keep("localStorage", home, handedIn);
  refresh();
}

function warn() {
  byId("warning").hidden = false;
  byId("warning").focus();
}

byId("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  enter(byId("student").value.trim());
});
byId("leave").addEventListener("click", leave);
byId("erase").addEventListener("click", erase);
byId("download").addEventListener("click", () => (faults().length ? warn() : download()));
byId("anyway").addEventListener("click", download);
byId("copy").addEventListener("click", copy);
addEventListener("resize", () => fields.forEach(annotate));
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
// Otherwise a tab that was left open would hand in answers since changed in another.
addEventListener("storage", ({ key, newValue }) => {
  const field = fields.find((candidate) => candidate.key === key);
  if (!field) return;
  fill(field, newValue ?? "");
  annotate(field);
  refresh();
});

if (window.DecompressionStream && window.MathMLElement) {
  byId("inert").hidden = true;
  showWork(false);
  const last = recall("sessionStorage", prefix);
  if (last) enter(last);
}

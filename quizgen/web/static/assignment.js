// Saves answers as they are typed, shows how they read, and keeps the clock.
"use strict";

const form = document.getElementById("sheet");
const hidden = (name) => form.querySelector(`input[type=hidden][name=${name}]`);
const isPreview = "preview" in form.dataset;
const TYPING_PAUSE = 600;
const LONGEST_UNSAVED = 5000;

class Field {
  constructor(element) {
    this.element = element;
    this.name = element.dataset.field;
    this.inputs = [...element.querySelectorAll("input:not([hidden]), textarea")];
    this.isChoice = ["radio", "checkbox"].includes(this.inputs[0].type);
    this.seen = element.dataset.seen;
    this.refused = element.dataset.refused;
    // The text that the server last replied to.
    this.sent = this.refused === "disk" ? null : this.text;
    this.key = `quizgen ${hidden("csrf").value.slice(0, 8)} ${form.dataset.save} ${this.name}`;
  }

  get text() {
    if (!this.isChoice) return this.inputs[0].value;
    return this.inputs.filter((box) => box.checked).map((box) => box.value).join(", ");
  }

  set text(text) {
    if (!this.isChoice) this.inputs[0].value = text;
    else for (const box of this.inputs) box.checked = text.split(/\W+/).includes(box.value);
  }

  get isDirty() {
    return this.text !== this.sent;
  }

  // What the server has not got is kept in the browser, so that it survives a reload while offline.
  remember() {
    try {
      if (this.isDirty && !isPreview) localStorage[this.key] = JSON.stringify([this.text, this.seen]);
      else delete localStorage[this.key];
    } catch {} // Some browsers give a frame no storage.
  }

  recall() {
    try {
      if (this.key in localStorage) [this.text, this.seen] = JSON.parse(localStorage[this.key]);
    } catch {}
    this.remember();
  }

  // `sent` is what the request held for this field, if anything.
  update(state, sent = this.sent) {
    const isTypedSince = this.text !== sent;
    // A newer answer from another tab is shown at once, or else asked about on the next save.
    const isAnothers = !state.refused && squeezed(state.text) !== squeezed(sent ?? "");
    if (isAnothers && isTypedSince) return;
    if (state.locked || isAnothers) this.text = state.text;
    this.sent = state.locked || isAnothers ? this.text : sent;
    // Only one of its two buttons settles a conflict.
    if (state.refused !== "conflict") this.seen = state.seen;
    this.refused = state.locked ? "" : state.refused;
    const control = this.element.querySelector("fieldset, .answer");
    control[this.isChoice ? "disabled" : "readOnly"] = state.locked;
    fill(this.element.querySelector(".reading"), state.reading);
    fill(this.element.querySelector(".verdict"), state.verdict);
    control.ariaInvalid = state.reading.includes("data-unreadable") ? "true" : null;
    this.remember();
  }
}

const squeezed = (text) => text.replace(/\s+/g, "");
const fields = [...form.querySelectorAll("[data-field]")].map((element) => new Field(element));
let sequence = 0;
let queue = Promise.resolve();
let trouble = "";
let failures = 0;
let isLeaving = false;

// One request at a time, so that they arrive in order.
function save(extra = {}, everything = false) {
  return (queue = queue.then(() => send(extra, everything)));
}

async function send(extra, everything) {
  const sending = fields.filter((field) => field.isDirty || (everything && !field.refused));
  if (isLeaving || !(sending.length || everything || extra.do)) return;
  const texts = Object.fromEntries(sending.map((field) => [field.name, field.text]));
  const seen = sending.map((field) => field.seen).join("-");
  try {
    const about = { tab: hidden("tab").value, sequence: ++sequence, seen };
    const reply = await post(form.dataset.save, { ...texts, ...about, ...extra });
    for (const field of fields) {
      if (reply.fields[field.name]) field.update(reply.fields[field.name], texts[field.name]);
    }
    trouble = "";
    failures = 0;
    setClock(reply);
  } catch (error) {
    if (error.status === 410) return timeIsUp();
    const isExplained = [401, 403, 404, 413, 503].includes(error.status) && error.message.length < 300;
    trouble = isExplained ? error.message : "No connection. Still trying.";
    if (extra.do) trouble += " Press Check again.";
    setTimeout(save, Math.min(1000 * 2 ** failures++, 8000) * (0.5 + Math.random()));
  }
  showStatus();
}

function leave() {
  isLeaving = true;
  location.replace(form.getAttribute("action"));
}

// A whole class's time may end together, so each page waits its turn to ask for the feedback.
function timeIsUp() {
  isLeaving = true;
  const isDirty = fields.some((field) => field.isDirty);
  for (const control of form.elements) control.disabled = true;
  const status = document.getElementById("status");
  status.ariaLive = "assertive";
  status.className = isDirty ? "bad" : "good";
  status.textContent = isDirty
    ? "Time is up. Your last change came too late, but all before it counts. Reload to go on."
    : "Time is up, and all is saved. One moment…";
  if (!isDirty) setTimeout(leave, Math.random() * 1000 * form.dataset.crowd);
}

function showStatus() {
  const isDirty = fields.some((field) => field.isDirty);
  const isRefused = fields.some((field) => field.refused);
  const answered = fields.filter((field) => field.text.trim()).length;
  let [tone, text] = answered ? ["good", "All saved"] : ["quiet", "Answers are saved as you type"];
  if (isPreview) [tone, text] = ["quiet", "Preview"];
  else if (trouble) [tone, text] = ["bad", isDirty ? `Not saved. ${trouble}` : trouble];
  else if (isDirty) [tone, text] = ["quiet", "Saving…"];
  else if (isRefused) [tone, text] = ["bad", "An answer is not saved"];
  const status = document.getElementById("status");
  status.className = tone;
  // A screen reader hears of trouble, and not of every save.
  status.ariaLive = tone === "bad" ? "assertive" : "off";
  if (status.textContent !== text) status.textContent = text;
  document.getElementById("answered").textContent = `${answered} of ${fields.length} answered`;
}

// The server says how long is left, so this computer's clock may be set to anything.
let endsAt = Infinity;
let lateAt = Infinity;
let askedAt = 0;

function setClock({ ends, late }) {
  const hasTurnedLate = lateAt < Infinity && !late;
  [endsAt, lateAt] = [ends, late].map((seconds) => (seconds ? Date.now() + 1000 * seconds : Infinity));
  if (hasTurnedLate) leave();
}

function tick() {
  const seconds = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  const timer = document.getElementById("timer");
  if (seconds < 6 * 3600) {
    const clock = new Date(1000 * seconds).toISOString().slice(11, 19).replace(/^0(0:0?)?/, "");
    timer.textContent = `${clock} left`;
    timer.className = seconds <= 300 ? "caution" : "";
    const warning = seconds <= 60 ? "One minute is left." : seconds <= 300 ? "Five minutes are left." : "";
    fill(document.getElementById("warning"), warning);
  }
  const until = Math.min(endsAt, lateAt) - Date.now();
  if (until < 5000) save();
  if (until < 0 && Date.now() - askedAt > 3000) {
    askedAt = Date.now();
    save({}, true);
  }
}

const saveSoon = debounced(save, TYPING_PAUSE);
form.addEventListener("input", (event) => {
  fields.find((field) => field.element.contains(event.target)).remember();
  showStatus();
  saveSoon();
});
form.addEventListener("click", ({ target }) => {
  if (!target.dataset.settle) return;
  const field = fields.find((each) => each.element.contains(target));
  [field.seen, field.sent] = [target.dataset.settle, null];
  if ("text" in target.dataset) field.text = target.dataset.text;
  field.inputs[0].focus();
  save();
});
form.addEventListener("change", () => save());
setInterval(() => failures || save(), LONGEST_UNSAVED);
addEventListener("online", () => save());
document.addEventListener("visibilitychange", () => save({}, !document.hidden));
addEventListener("beforeunload", (event) => {
  if (!isLeaving && !isPreview && fields.some((field) => field.isDirty)) event.preventDefault();
});
// A page that comes back from the browser's history may be out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

async function check(button) {
  const own = fields.filter((field) => button.closest("section").contains(field.element));
  const verdict = (field) => field.element.querySelector(".verdict").innerHTML;
  const before = own.map(verdict);
  if (!own.some((field) => field.refused)) await save({ do: button.value });
  const needsMending = (field) => field.refused || field.element.querySelector("[data-unreadable]");
  const news = own.find((field, k) => verdict(field) !== before[k] || needsMending(field));
  news?.element.scrollIntoView({ block: "nearest" });
}

form.addEventListener("submit", async (event) => {
  if (isLeaving) return;
  event.preventDefault();
  const button = event.submitter;
  if (button?.value === "save") return save();
  if (Number(button?.value)) return check(button);
  // The page is left only once the server is known to answer.
  await save({}, true);
  if (trouble || isLeaving) return;
  const refused = fields.find((field) => field.refused);
  if (refused) return refused.inputs[0].focus();
  hidden("seen").value = fields.map((field) => field.seen).join("-");
  hidden("sequence").value = ++sequence;
  isLeaving = true;
  // A browser ignores a request to submit while the event that began this is still being sent.
  setTimeout(() => form.requestSubmit(button));
});

for (const field of fields) field.recall();
setClock(JSON.parse(form.dataset.clock));
setInterval(tick, 250);
showStatus();
save();

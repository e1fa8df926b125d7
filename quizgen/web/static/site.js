// What the scripts of several pages share. Every page works without any of them.
"use strict";

// Posts fields as a form would, and gives the reply's JSON. A refusal throws, with its `status`.
async function post(address, fields) {
  const body = new URLSearchParams(fields);
  body.set("csrf", document.querySelector("[name=csrf]").value);
  const response = await fetch(address, {
    method: "POST",
    body,
    headers: { Accept: "application/json" },
    signal: AbortSignal.timeout(20000),
    // A short save outlives its tab.
    keepalive: body.toString().length < 20000,
  });
  if (response.ok) return response.json();
  throw Object.assign(new Error(await response.text()), { status: response.status });
}

// Calls `work` once typing has paused for `wait` milliseconds.
function debounced(work, wait) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, wait);
  };
}

// Leaves an unchanged region alone, so that a screen reader does not say it again.
function fill(element, html) {
  if (element.shownHtml !== html) element.innerHTML = element.shownHtml = html;
}

// Whatever is too wide for the screen can be scrolled from the keyboard.
function makeScrollable(root) {
  for (const box of root.querySelectorAll(".scroll, pre, math[display=block], math.long")) {
    if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
  }
}

addEventListener("load", () => makeScrollable(document));
for (const element of document.querySelectorAll("[data-needs-script]")) element.hidden = false;
for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

// Two pages hand control back to an LMS.
document.querySelector("form[data-submit-at-once]")?.submit();
if (document.querySelector("[data-tell-lms-to-close]")) {
  (opener || parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}

// Shows one section at a time. Every number and picture was made in Python.
const sections = [...document.querySelectorAll("section")];
const [back, next, play, slider, link, quiz, full] =
  ["back", "next", "play", "slider", "link", "quiz", "full"].map(id => document.getElementById(id));
let at = 0, timer = null;

const asking = () => sections[at].classList.contains("asking");
const atEnd = () => at === sections.length - 1 && !asking();

// While its answers are hidden, a section shows the picture that came before its own.
let earlier = null;
for (const picture of document.querySelectorAll("figure > svg")) {
  const copy = picture.cloneNode(true);
  if (earlier) {
    picture.classList.add("current");
    earlier.classList.add("earlier");
    picture.after(earlier);
  }
  earlier = copy;
}

function refresh() {
  for (const answer of sections[at].querySelectorAll(".answer")) {
    const hidden = asking() && !answer.classList.contains("told");
    for (const part of answer.children) part.inert = hidden;
    if (hidden) answer.tabIndex = 0;
    else answer.removeAttribute("tabindex");
  }
  next.textContent = asking() ? next.dataset.reveal : next.dataset.next;
  play.textContent = timer ? play.dataset.pause : play.dataset.play;
  back.ariaDisabled = at === 0;
  next.ariaDisabled = atEnd();
}

function show(index) {
  at = Math.max(0, Math.min(sections.length - 1, index));
  sections.forEach((section, i) => section.classList.toggle("away", i !== at));
  const section = sections[at];
  section.classList.toggle("asking", quiz.checked && !!section.querySelector(".answer"));
  section.querySelectorAll(".told").forEach(answer => answer.classList.remove("told"));
  slider.value = at + 1;
  slider.ariaValueText = section.querySelector("h2").textContent;
  link.textContent = `${at + 1} / ${sections.length}`;
  if (location.protocol !== "about:") { // a notebook's frame has no address of its own
    link.href = `#${at + 1}`;
    history.replaceState(null, "", link.href);
  }
  scrollTo(0, 0);
  refresh();
}

function advance() {
  if (asking()) sections[at].classList.remove("asking");
  else if (!atEnd()) show(at + 1);
  if (atEnd()) pause();
  refresh();
}

function pause() {
  clearInterval(timer);
  timer = null;
}

function togglePlay() {
  if (timer) pause();
  else {
    if (atEnd()) show(0);
    timer = setInterval(advance, 1800);
  }
  refresh();
}

function toggleFull() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

function light(event) {
  const point = event.target.closest?.("[data-point]")?.dataset.point;
  for (const part of sections[at].querySelectorAll("[data-point]"))
    part.classList.toggle("lit", part.dataset.point === point);
}

function open(target) {
  const hidden = target.closest(".asking .answer:not(.told)");
  const working = target.closest("td")?.querySelector("[data-working]");
  if (hidden) {
    hidden.classList.add("told");
    refresh();
  } else if (working) {
    const detail = working.closest(".table").nextElementSibling;
    detail.textContent = working.dataset.working;
    detail.classList.add("open");
  }
}

const keys = {
  ArrowRight: advance, PageDown: advance, ArrowLeft: () => show(at - 1), PageUp: () => show(at - 1),
  Home: () => show(0), End: () => show(sections.length), f: toggleFull, p: togglePlay,
  q: () => quiz.click(),
};
addEventListener("keydown", event => {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key === "Enter" && event.target.matches(".answer")) open(event.target);
  if (!Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
const fromAddress = () => show((parseInt(location.hash.match(/\d+/)) || 1) - 1);
addEventListener("hashchange", fromAddress);
addEventListener("pointerover", light);
addEventListener("focusin", light);
document.querySelector("main").onclick = event => open(event.target);
back.onclick = () => show(at - 1);
next.onclick = advance;
play.onclick = togglePlay;
full.onclick = toggleFull;
full.hidden = !document.fullscreenEnabled;
slider.oninput = () => show(slider.value - 1);
quiz.onchange = () => show(at);
document.querySelector("nav").hidden = false;
fromAddress();

// Shows one stop at a time. Each has a still, and most have a clip: an animated picture of the way there.
"use strict";

const SWIPE_PIXELS = 50;
const [contents, chapter, count, previous, next] = ["contents", "chapter", "count", "previous", "next"].map(
  (id) => document.getElementById(id),
);
const stops = [...document.querySelectorAll("section")];
const links = [...contents.querySelectorAll("a")];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const upright = matchMedia("(orientation: portrait)");

let current = 0;
let playing = null; // the clip that is on screen or being decoded: { image, arrival, began, timer }, with times in ms

async function go(index, { plays = false } = {}) {
  if (!stops[index]) return;
  current = index;
  const source = plays && !reducedMotion.matches && document.getElementById(`clip-${index + 1}`);
  const before = playing;
  clearTimeout(before?.timer); // or its end would undo this move, while the next clip is being decoded
  const clip = (playing = source?.nextSibling ? loadClip(source) : null); // with no sibling, it is still loading
  // The last picture stays until the next one is ready. A browser that cannot play the clip shows the still.
  const isDecoded = clip && (await clip.image.decode().then(() => true, () => false));
  discard(before);
  if (playing !== clip) return; // the reader has moved on meanwhile
  if (isDecoded) {
    stops[index].querySelector("figure").append(clip.image);
    clip.began = performance.now();
    clip.timer = setTimeout(() => go(index), Number(source.dataset.length));
  } else {
    discard(clip);
    playing = null;
  }
  show(index);
}

// Browsers go on with an animation whose address they know, so each playing gets a new one.
function loadClip(source) {
  const text = atob(source.textContent);
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  const image = Object.assign(new Image(), { className: "clip", alt: "", decoding: "sync", draggable: false });
  image.src = URL.createObjectURL(new Blob([bytes], { type: "image/avif" }));
  return { image, arrival: Number(source.dataset.arrival), began: Infinity, timer: 0 };
}

function discard(clip) {
  if (!clip) return;
  clip.image.remove();
  URL.revokeObjectURL(clip.image.src);
}

function show(index) {
  stops.forEach((stop, place) => {
    if (place === index) stop.removeAttribute("hidden");
    else stop.setAttribute("hidden", "until-found"); // so that Find in page reaches every stop
    links[place].setAttribute("aria-current", place === index);
  });
  chapter.textContent = stops[index].querySelector(".chapter").textContent;
  count.textContent = `${index + 1} / ${stops.length}`;
  previous.setAttribute("aria-disabled", index === 0);
  next.setAttribute("aria-disabled", index === stops.length - 1);
  document.body.style.setProperty("--progress", (index + 1) / stops.length);
  if (location.hash !== `#${index + 1}`) history.replaceState(null, "", `#${index + 1}`);
}

// As in the window, forward during play cuts to the stop that is being played to.
function forward() {
  if (playing?.arrival && performance.now() < playing.began + playing.arrival) go(current);
  else go(current + 1, { plays: true });
}

function back() {
  go(Math.max(current - 1, 0));
}

function stopInAddress() {
  const number = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : current + 1;
  return Math.min(Math.max(number, 1), stops.length) - 1;
}

const KEYS = {
  ArrowRight: forward, ArrowDown: forward, PageDown: forward, " ": forward,
  ArrowLeft: back, ArrowUp: back, PageUp: back,
  Home: () => go(0),
  End: () => go(stops.length - 1),
};

addEventListener("keydown", (event) => {
  if (event.key === "Escape") contents.open = false;
  const pressesControl = event.key === " " && event.target.closest("button, summary");
  const scrolls = /^Arrow(Up|Down)$/.test(event.key) && (contents.open || event.target.closest("main"));
  const hasModifier = event.ctrlKey || event.altKey || event.metaKey || event.shiftKey;
  if (!KEYS[event.key] || pressesControl || scrolls || hasModifier) return;
  event.preventDefault();
  KEYS[event.key]();
});

previous.addEventListener("click", back);
next.addEventListener("click", forward);
addEventListener("click", (event) => {
  if (event.detail) event.target.closest("button, summary")?.blur(); // or Space would press it again
  if (upright.matches && event.target.closest("figure")) document.documentElement.classList.toggle("enlarged");
  if (!contents.contains(event.target) || event.target.closest("a")) contents.open = false;
});
contents.addEventListener("toggle", () => contents.open && links[current].scrollIntoView({ block: "center" }));

let swipeStart = null;
addEventListener("touchstart", (event) => {
  const isEnlarged = upright.matches && event.target.closest(".enlarged figure");
  const isZoomed = isEnlarged || visualViewport.scale > 1.05; // a finger then moves the view
  swipeStart = event.touches.length === 1 && !isZoomed && !contents.open ? event.touches[0] : null;
});
addEventListener("touchend", (event) => {
  if (!swipeStart || !getSelection().isCollapsed) return;
  const { clientX, clientY } = event.changedTouches[0];
  const [across, down] = [clientX - swipeStart.clientX, clientY - swipeStart.clientY];
  if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(down))) (across < 0 ? forward : back)();
});

addEventListener("hashchange", () => go(stopInAddress()));
stops.forEach((stop, index) => stop.addEventListener("beforematch", () => go(index)));

document.documentElement.classList.add("live");
if (location.hash) {
  go(stopInAddress());
} else {
  go(0);
  addEventListener("DOMContentLoaded", () => current || go(0, { plays: true }));
}

// What a deck needs beyond reveal.js: clicks, films, printing, and sliders that obey the speaker's view.
"use strict";

const query = new URLSearchParams(location.search);
const isPrinting = query.has("print-pdf");
const isPreview = query.has("receiver"); // a small copy of the deck, inside the speaker's view
const ready = new Promise((resolve) => (Reveal.isReady() ? resolve() : Reveal.on("ready", resolve)));
const playersOn = (slide) => [...(slide?.querySelectorAll(".player") ?? [])].map((element) => element.player);

window.MathJax = {
  chtml: { matchFontHeight: false }, // which cannot be measured on a hidden slide
  options: { enableMenu: false, enableAssistiveMml: !isPrinting },
  startup: { pageReady: () => MathJax.startup.defaultPageReady().then(() => query.has("dialog") && openPrintDialog()) },
};

// On a narrow screen reveal.js would become a page that scrolls.
Reveal.configure({ scrollActivationWidth: null });

async function openPrintDialog() {
  await Promise.allSettled([ready, document.fonts.ready]);
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  print();
}

function enter({ previousSlide, currentSlide }) {
  playersOn(previousSlide).forEach((player) => player.pause());
  for (const player of playersOn(currentSlide)) {
    player.note.textContent = "";
    const plays = player.element.classList.contains("plays") && !isPreview;
    player.show(player.start); // the slide's words are about these settings
    if (plays) player.play();
  }
}

function obeyClicks() {
  addEventListener("click", (event) => {
    const isForSomethingElse = event.target.closest("a, .settings, .progress, .r-overlay, .pause-overlay, .searchbox");
    if (!isForSomethingElse && !event.altKey && !event.ctrlKey && !Reveal.isOverview()) Reveal.next();
  }, true);
  // A slider that kept the focus would take the clicker's keys for itself.
  const letGo = (event) => event.target.closest(".settings") && setTimeout(() => document.activeElement.blur());
  addEventListener("change", letGo);
  addEventListener("pointerup", (event) => event.target.matches("select, option") || letGo(event));
  document.querySelectorAll(".settings").forEach((settings) => settings.setAttribute("data-prevent-swipe", ""));
}

// The deck and its copy in the speaker's view show each other's frames.
function keepInStep() {
  const players = playersOn(document);
  const others = new Set(isPreview && parent.opener ? [parent.opener] : []);
  const tell = (message) => others.forEach((other) => other.postMessage(message, "*"));
  let isFollowing = false;
  addEventListener("frame", ({ target: { player } }) => {
    const isOnlyEntering = player.frame === player.start;
    if (!isFollowing && !isOnlyEntering) tell({ player: players.indexOf(player), frame: player.frame });
  });
  addEventListener("message", ({ data, source }) => {
    if (data.isPreview && source.parent.opener === window) others.add(source);
    if (!data.frame || !others.has(source)) return;
    isFollowing = true;
    players[data.player].pause();
    players[data.player].show(data.frame);
    isFollowing = false;
  });
  tell({ isPreview });
}

function printEverySlide(event) {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "p") {
    event.preventDefault();
    location.search = "?print-pdf&dialog";
  }
}

addEventListener("DOMContentLoaded", async () => {
  if (isPrinting) return;
  await ready;
  obeyClicks();
  keepInStep();
  addEventListener("keydown", printEverySlide);
  Reveal.on("slidechanged", enter);
  enter({ currentSlide: Reveal.getCurrentSlide() });
});

// On the site: questions that answer, and figures that can be enlarged.
"use strict";

function answer(button) {
  const question = button.closest(".question");
  const isRight = button.dataset.right === "1";
  question.querySelectorAll("button").forEach((each) => (each.ariaPressed = each === button));
  question.className = `question ${isRight ? "right" : "wrong"}`;
  question.querySelector("p").textContent = `${isRight ? "Correct" : "Not yet"}. ${button.dataset.reason}`;
}

// The figure moves into a dialog with its controls, and so goes on working there.
function enlarge(figure) {
  const { make } = Player;
  const gap = make("div", {});
  const close = make("button", { type: "button", className: "close", textContent: "Close", onclick: () => dialog.close() });
  const dialog = make("dialog", { className: "enlarged" }, close);
  gap.style.height = `${figure.offsetHeight}px`;
  figure.replaceWith(gap);
  dialog.append(figure);
  dialog.addEventListener("close", () => {
    gap.replaceWith(figure);
    dialog.remove();
    figure.querySelector(".enlarge").focus({ preventScroll: true });
  });
  document.body.append(dialog);
  dialog.showModal();
}

function offerToEnlarge(image) {
  const { make } = Player;
  if (!image.closest(".player")) {
    const picture = make("div", { className: "picture" });
    image.before(make("div", { className: "player" }, picture));
    picture.append(image);
  }
  const figure = image.closest(".player");
  const open = () => figure.closest("dialog") || enlarge(figure);
  image.addEventListener("click", open);
  figure.append(make("button", { type: "button", className: "enlarge", textContent: "Enlarge", onclick: open }));
}

addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".question button").forEach((button) => (button.onclick = () => answer(button)));
  // On a phone the theme leaves its contents open, over the text that they lead to.
  const contents = document.getElementById("__toc");
  document.querySelectorAll(".toc-drawer a").forEach((link) => (link.onclick = () => void (contents.checked = false)));
  document.querySelectorAll("article img").forEach(offerToEnlarge);
});

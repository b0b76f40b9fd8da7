// Shows the frames of a figure under its sliders. A frame is a list with the number of each control's option.
"use strict";

class Player {
  static FETCHED_AHEAD = 30;
  static SLOWER = 5;

  constructor(element) {
    Object.assign(this, JSON.parse(element.dataset.figure));
    this.element = element;
    this.picture = element.querySelector("img");
    this.time = this.controls.findIndex((control) => control.kind === "timeline");
    this.frame = this.start;
    this.fetched = new Map();
    this.timer = null;
    this.note = Player.make("p", { className: "note", role: "status" });
    this.rows = this.controls.map((control, index) => this.makeRow(control, index));
    if (this.rows.length) {
      element.prepend(Player.make("div", { className: "settings" }, ...this.rows.map((row) => row.element)));
    }
    element.append(this.note);
    this.picture.addEventListener("error", () => (this.note.textContent = `Missing: ${this.file(this.frame)}`));
    this.showSettings();
    element.player = this;
  }

  static make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  makeRow(control, index) {
    const { make } = Player;
    const offered = [...new Set(this.frames.map((frame) => frame[index]))].sort((a, b) => a - b);
    const isMenu = control.kind === "menu";
    const input = isMenu
      ? make("select", {}, ...offered.map((number, place) => new Option(control.options[number], place)))
      : make("input", { type: "range", min: 0, max: offered.length - 1 });
    input.ariaLabel = control.label;
    input.addEventListener("input", () => this.choose(index, offered[input.value]));
    const readout = make("span", { className: "readout" });
    readout.style.minWidth = `${Math.max(...control.options.map((option) => option.length))}ch`;
    const element = make("div", { className: "setting" }, make("span", {}, control.label), input);
    if (!isMenu) element.append(readout);
    if (index === this.time) {
      this.button = make("button", { type: "button", onclick: () => (this.timer ? this.pause() : this.play()) });
      this.slow = make("input", { type: "checkbox", onchange: () => this.timer && this.play() });
      element.prepend(this.button);
      element.append(make("label", { className: "slow" }, this.slow, "slow"));
      this.pause();
    }
    return { element, input, readout, offered };
  }

  // If this combination was not drawn, go to the nearest that has the chosen value, and say so.
  choose(index, number) {
    if (index === this.time) this.pause();
    const distance = (frame) =>
      frame.reduce((sum, own, at) => sum + (at === index ? 0 : Math.abs(own - this.frame[at])), 0);
    const fitting = this.frames.filter((frame) => frame[index] === number);
    const nearest = fitting.reduce((best, frame) => (distance(frame) < distance(best) ? frame : best));
    const moved = this.controls.filter((_, at) => at !== index && nearest[at] !== this.frame[at]);
    const labels = moved.map((control) => `“${control.label}”`).join(" and ");
    if (labels || index !== this.lastChosen) {
      this.note.textContent = labels && `${labels} moved too. Only the notebook has every combination.`;
    }
    this.lastChosen = index;
    this.show(nearest);
  }

  file(frame) {
    return `${[this.address, ...frame].join("-")}.webp`;
  }

  show(frame) {
    this.frame = frame;
    this.picture.src = this.file(frame);
    this.showSettings();
    this.element.dispatchEvent(new Event("frame", { bubbles: true }));
  }

  showSettings() {
    this.rows.forEach(({ input, readout, offered }, index) => {
      input.value = offered.indexOf(this.frame[index]);
      input.ariaValueText = readout.textContent = this.controls[index].options[this.frame[index]];
    });
  }

  at(moment) {
    return this.frame.map((number, index) => (index === this.time ? moment : number));
  }

  get lastMoment() {
    return this.controls[this.time].options.length - 1;
  }

  fetch(moment) {
    const file = this.file(this.at(moment));
    if (!this.fetched.has(file)) this.fetched.set(file, Object.assign(new Image(), { src: file }));
    return this.fetched.get(file);
  }

  play() {
    clearInterval(this.timer);
    if (this.frame[this.time] === this.lastMoment) this.show(this.at(0));
    this.timer = setInterval(() => this.step(), (1000 / this.rate) * (this.slow.checked ? Player.SLOWER : 1));
    Object.assign(this.button, { textContent: "❚❚", ariaLabel: "Pause" });
  }

  // On a slow line the film waits for a frame, so that the picture always belongs to the settings.
  step() {
    const next = this.frame[this.time] + 1;
    for (let ahead = next; ahead <= Math.min(next + Player.FETCHED_AHEAD, this.lastMoment); ahead++) {
      this.fetch(ahead);
    }
    if (next <= this.lastMoment && this.fetch(next).complete) this.show(this.at(next));
    if (this.frame[this.time] === this.lastMoment) this.pause();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.fetched.clear();
    if (this.button) Object.assign(this.button, { textContent: "▶", ariaLabel: "Play" });
  }
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".player[data-figure]").forEach((element) => new Player(element));
});

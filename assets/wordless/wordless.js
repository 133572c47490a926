// Plays back the wordless decoder's real steps. `data.payload` is the text from `wordless_payload`.
/* global arrange, piecesOf, Stage */

const WHOLE_MILLISECONDS = 11000;
const OPENING_MILLISECONDS = 1200;
const PACE = { word: 0.6, spell: 0.8, phrase: 1.5, link: 1.2, drop: 1, round: 2 };
const LETTER_MILLISECONDS = 70;
const WORD_MILLISECONDS = 800;
const LONG_SENTENCE = 90;
const SPELLINGS = { "-LRB-": "(", "-RRB-": ")", "``": "“", "''": "”" };
const JOINS_LEFT = /^([.,;:!?%)”]+|n['’]t|['’](s|m|d|re|ve|ll)?)$/i;

export default function mount({ parentElement, data }) {
  const root = parentElement.querySelector(".wordless");
  // A page that is drawn again with the same decoding must not start the show anew.
  if (root.playback?.payload !== data.payload) {
    root.playback?.stop();
    root.playback = new Playback(root, data.payload);
  }
  return () => root.isConnected || root.playback.stop();
}

class Playback {
  constructor(root, payload) {
    Object.assign(this, { root, payload, decoding: JSON.parse(payload), stage: new Stage(root.querySelector(".stage")) });
    this.steps = this.decoding.steps;
    this.last = this.steps.length - 1;
    this.beat = Math.min(520, WHOLE_MILLISECONDS / this.steps.reduce((sum, step) => sum + (PACE[step.kind] ?? 0), 1));
    this.isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;

    const slider = this.part("input");
    slider.max = this.last;
    slider.oninput = () => this.go(Number(slider.value), false);
    this.part(".play").onclick = () => this.go(this.index === this.last ? 0 : this.index, !this.isPlaying);
    this.resizing = new ResizeObserver(() => this.draw(false));
    this.resizing.observe(this.stage.element);
    this.go(this.isCalm ? this.last : 0, true);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  go(index, plays) {
    clearTimeout(this.timer);
    this.index = index;
    this.isPlaying = plays && index < this.last;
    const { kind, subject } = this.steps[index];
    const letters = this.isPlaying && kind === "spell" ? [...this.decoding.nodes[subject].word] : [];
    this.draw(!this.isCalm);
    this.spell(letters, Math.min(1, letters.length));
  }

  /** A spelled word arrives a letter at a time, and only then does the next step follow. */
  spell(letters, count) {
    const { kind, subject } = this.steps[this.index];
    const begun = count < letters.length ? letters.slice(0, count).join("") : null;
    this.describe(begun);
    if (letters.length) this.stage.write(`${subject}:`, begun ?? letters.join(""));
    if (begun) {
      const wait = Math.min(LETTER_MILLISECONDS, WORD_MILLISECONDS / letters.length);
      this.timer = setTimeout(() => this.spell(letters, count + 1), wait);
    } else if (this.isPlaying) {
      const wait = this.index ? this.beat * PACE[kind] : OPENING_MILLISECONDS;
      this.timer = setTimeout(() => this.go(this.index + 1, true), wait);
    }
  }

  stop() {
    clearTimeout(this.timer);
    this.resizing.disconnect();
    this.stage.stop();
  }

  draw(glides) {
    const { stage, steps, index } = this;
    if (!stage.room.width) return;
    // Room is kept for the words that surface next, so that those already there stay put.
    let ahead = index;
    while (steps[ahead + 1]?.kind === "word" && steps[ahead + 1].forest.at(-1) === steps[ahead + 1].subject) ahead += 1;
    const pieces = piecesOf(steps[ahead], this.decoding);
    const size = arrange(pieces, stage.room, stage.textWidth);
    const present = new Set([0, ...steps[index].forest]);
    const boxes = pieces.flatMap((piece) => piece.boxes).filter((box) => present.has(box.name));
    stage.paint(steps[index].residual);
    stage.show(boxes, size, steps[index].subject, glides);
  }

  describe(begun) {
    const step = this.steps[this.index];
    const { nodes } = this.decoding;
    const shown = begun ? { nodes: { ...nodes, [step.subject]: { ...nodes[step.subject], word: begun } } } : {};
    const isOver = this.index === this.last;
    const texts = piecesOf(step, { ...this.decoding, ...shown })
      .map((piece) => asText(piece.words))
      .filter((text) => /[^… ]/.test(text));
    const sentence = this.part(".sentence");
    sentence.replaceChildren(...texts.map((text) => Object.assign(document.createElement("span"), { textContent: text })));
    sentence.classList.toggle("whole", isOver && (texts.length === 1 || this.decoding.verified));
    sentence.classList.toggle("long", texts.join(" ").length > LONG_SENTENCE);
    sentence.role = isOver ? "status" : null;
    this.root.classList.toggle("verified", isOver && this.decoding.verified);
    this.part(".play").textContent = isOver ? "↻ Again" : this.isPlaying ? "Pause" : "▶ Play";
    this.part("input").value = this.index;
    this.part("input").ariaValueText = step.caption;
    this.part(".bar span").style.width = `${100 * Math.min(1, step.distance)}%`;
    this.part(".share").textContent = `${Math.round(100 * step.distance)}%`;
    this.part(".round").textContent = this.index && !isOver ? `Round ${step.round}` : "";
    this.part(".told").textContent = begun ? "A word is being spelled out, letter by letter." : step.caption;
  }
}

/** Tokens as a person would write them. */
function asText(words) {
  const spelt = words.map((word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word));
  return spelt.map((word, at) => (!at || JOINS_LEFT.test(word) || /^[(“$]$/.test(spelt[at - 1]) ? word : ` ${word}`)).join("");
}

// The chart and its tree as LaTeX, as `dtk draw` writes them. DOCUMENTS holds its templates and escapes.
/* global DOCUMENTS, FEW_WORDS, probability, quoted, ruleText */

const OPENING = "The chart is empty.";

function latexText(text) {
  const plain = text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, " ").normalize("NFC");
  const number = (character) => character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  return [...plain]
    .map((character) => DOCUMENTS.escapes[character] ?? character)
    .join("")
    .replace(new RegExp(DOCUMENTS.ligature, "gu"), "\\/")
    .replace(new RegExp(DOCUMENTS.unprintable, "gu"), (character) => `\\anychar{${character}}{${number(character)}}`);
}

function fromTemplate(name, parts) {
  return DOCUMENTS.templates[name].replace(/<<(\w+)>>/g, (_, gap) => parts[gap].replace(/^\n+|\n+$/g, ""));
}

/** One pass of the chart, with a few lines in each cell and a step for each. */
export class Slides {
  constructor(model, pass, isTable) {
    Object.assign(this, { model, pass, isTable });
    const cells = model.spans.slice(1).map((_, index) => model.cell(pass, index + 1));
    this.steps = cells.filter((cell) => cell.best || model.size <= FEW_WORDS);
    this.lines = new Map(cells.filter((cell) => cell.best).map((cell) => [cell.number, this.linesOf(cell)]));
    const inTree = model.passes[pass].tree == null ? [] : model.answer(pass).map((node) => node.number);
    this.lit = cells.filter((cell) => cell.best && inTree.includes(cell.number));
  }

  linesOf({ kept }) {
    const { exhaustive } = this.model.narration;
    const complete = kept.filter((one) => one.complete);
    const dotted = kept.filter((one) => !one.complete);
    const entries = new Map();
    for (const one of [...complete, ...(exhaustive ? dotted : dotted.slice(0, complete.length ? 0 : 1))]) {
      const label = one.complete ? one.label : [...this.model.childrenOf(one).map((child) => child.label), "•"].join(" ");
      const score = () => (exhaustive ? probability(one.score).replace("−", "-") : one.score.toFixed(2).replace("-", "−"));
      if (!entries.has(label)) entries.set(label, one.complete && one.score != null ? score() : "");
    }
    const room = DOCUMENTS.linesInCell - 1;
    const listed = entries.size <= room + 1 ? [...entries] : [...[...entries].slice(0, room), ["", `+${entries.size - room}`]];
    return listed.map(([label, value]) => `\\textbf{${latexText(label)}} ${latexText(value)}`.trim());
  }

  /** A unary rule may rank first, but a cell is explained by what lies under it. */
  reasonFor({ kept }) {
    const rank = (one) => 2 * (one.parts.length === 1 && one.parts[0] >= 0) + !one.complete;
    return kept.toSorted((a, b) => rank(a) - rank(b))[0];
  }

  /** For the empty chart, each step, and the answer. */
  get captions() {
    const said = (cell) => (cell.best ? ruleText(this.model, this.reasonFor(cell)) : "nothing");
    const isLast = this.pass === this.model.passes.length - 1;
    const ending = isLast ? this.model.verdict : this.model.passes[this.pass].note;
    return [OPENING, ...this.steps.map((cell) => `${quoted(this.model, cell)}: ${said(cell)}`), ending];
  }

  cell({ start, end, number }, look) {
    return `\\chartcell{${look}}{${start}}{${end}}{${(this.lines.get(number) ?? []).join("\\\\")}}`;
  }

  picture(cells) {
    const height = 6 + 4 * Math.max(1, ...[...this.lines.values()].map((lines) => lines.length));
    const opening = `\\begin{tikzpicture}[chart={22mm}{${height}mm}, chart ${this.isTable ? "table" : "triangle"}]`;
    const words = this.model.words.map((word, place) => `\\chartword{${place}}{${latexText(word)}}`);
    return `${[opening, `\\chartgrid{${this.model.size}}`, ...words, ...cells].join("\n  ")}\n\\end{tikzpicture}`;
  }

  /** The chart with its first `count` cells filled, and the answer lit if it is `finished`. */
  chart(count, finished) {
    const lit = finished ? this.lit : [];
    const plain = this.steps.filter((cell) => cell.best && cell.number <= count && !lit.includes(cell));
    const cells = [...plain.map((cell) => this.cell(cell, "filled")), ...lit.map((cell) => this.cell(cell, "lit"))];
    return fromTemplate("figure", { packages: DOCUMENTS.packages.chart, body: DOCUMENTS.macros + this.picture(cells) });
  }

  overlays() {
    const filling = this.steps.map((cell, index) => cell.best && `\\only<${index + 2}->{${this.cell(cell, "filled")}}`);
    const lights = this.steps.map((cell) => {
      const children = cell.best ? this.model.childrenOf(this.reasonFor(cell)) : [];
      return [...(children.length > 1 ? children : []).map((child) => this.cell(child, "source")), this.cell(cell, "lit")];
    });
    lights.push(this.lit.map((cell) => this.cell(cell, "lit")));
    const chart = this.picture([...filling.filter(Boolean), ...lights.map((some, index) => `\\only<${index + 2}>{${some.join("")}}`)]);
    const captions = this.captions.map((text, index) => `\\only<${index + 1}>{${latexText(text)}}`).join("%\n");
    return fromTemplate("slides", { body: DOCUMENTS.macros + fromTemplate("frame", { chart, captions }) });
  }
}

export function treeLatex(model, root) {
  const lines = [];
  const pending = [[root, 1]];
  while (pending.length) {
    const [node, level] = pending.pop();
    pending.push(...model.childrenOf(node).map((child) => [child, level + 1]).reverse());
    const closing = "]".repeat(level + 1 - (pending.at(-1)?.[1] ?? 1));
    lines.push(`${"  ".repeat(level)}[{{${latexText(node.label)}}}${node.isWord ? ", tier=word, font=\\itshape" : ""}${closing}`);
  }
  const needed = lines.some((line) => line.includes("\\anychar")) ? [`${DOCUMENTS.anyCharacter}%`] : [];
  const body = [...needed, "\\begin{forest}", ...lines, "\\end{forest}"].join("\n");
  return fromTemplate("figure", { packages: DOCUMENTS.packages.tree, body });
}

// A chart's trace, as dtk_core/render/payloads/chart.py sends it. A "part" is a node's number, or negative for a word.
// Cells are numbered from 1 in the order of filling: shortest spans first, left to right.

class Model {
  constructor(payload) {
    Object.assign(this, JSON.parse(payload));
    this.size = this.words.length;
    this.cellCount = (this.size * (this.size + 1)) / 2;
    for (const name of ["score", "ruleScore", "threshold", "noise"]) {
      const text = atob(this.candidates[name]);
      const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
      this.candidates[name] = new Float32Array(bytes.buffer);
    }
    this.widths = [];
    for (const [, ...parts] of this.nodes) this.widths.push(parts.reduce((sum, part) => sum + this.width(part), 0));
    this.spans = [null];
    for (let width = 1; width <= this.size; width++) {
      for (let start = 0; start + width <= this.size; start++) this.spans.push({ start, end: start + width });
    }
    this.goldNodes = this.gold == null ? [] : this.nodesOf(this.gold, 0);
    for (const pass of this.passes) {
      pass.rows = new Map(pass.cells.map((row) => [this.cellNumber(row[0], row[1]), row]));
      pass.built = new Map();
    }
  }

  cellNumber(start, end) {
    const shorter = end - start - 1;
    return shorter * this.size - (shorter * (shorter - 1)) / 2 + start + 1;
  }

  width(part) {
    return part < 0 ? 1 : this.widths[part];
  }

  label(part) {
    return this.texts[part < 0 ? -1 - part : this.nodes[part][0]];
  }

  /** The parts side by side from word `start` on, each with its span and its cell. */
  placed(parts, start) {
    return parts.map((part) => {
      const end = start + this.width(part);
      const label = part < 0 ? this.words[start] : this.label(part);
      const child = { part, label, start, end, number: this.cellNumber(start, end), isWord: part < 0 };
      start = end;
      return child;
    });
  }

  childrenOf(node) {
    return node.isWord ? [] : this.placed(node.parts ?? this.nodes[node.part].slice(1), node.start);
  }

  /** A placed node or a candidate with all the nodes under it, parents first. */
  descend(root) {
    const found = [root];
    for (const parent of found) {
      for (const child of this.childrenOf(parent)) if (!child.isWord) found.push({ ...child, parent });
    }
    return found;
  }

  nodesOf(part, start) {
    return this.descend(this.placed([part], start)[0]);
  }

  /** Whether a candidate is exactly this subtree. */
  matches(candidate, part) {
    const sameParts = String(candidate.parts) === String(this.nodes[part].slice(1));
    return candidate.complete && candidate.label === this.label(part) && sameParts;
  }

  cell(passIndex, number) {
    const { built, rows } = this.passes[passIndex];
    if (!built.has(number)) {
      const [, , first, count = 0, omitted = {}] = rows.get(number) ?? [];
      const place = { number, ...this.spans[number] };
      const gold = this.goldNodes.filter((node) => node.number === number);
      // Survivors come first, and the chart needs no more; the rest are read when the cell is opened.
      const kept = [];
      while (kept.length < count && this.survives(first + kept.length)) {
        kept.push(this.candidate(first + kept.length, place, gold));
      }
      const trees = kept.filter((candidate) => candidate.complete);
      const best = trees.find((tree) => tree.kind === "tag") ?? trees[0] ?? kept[0];
      const tried = Object.values(omitted).reduce((sum, more) => sum + more, count);
      const all = () => Array.from({ length: count }, (_, at) => kept[at] ?? this.candidate(first + at, place, gold));
      let candidates;
      const cell = { ...place, gold, kept, best, omitted, tried };
      built.set(number, Object.defineProperty(cell, "candidates", { get: () => (candidates ??= all()) }));
    }
    return built.get(number);
  }

  survives(row) {
    return ["kept", "variety"].includes(this.fates[this.candidates.fate[row]]);
  }

  candidate(row, place, gold) {
    const columns = this.candidates;
    const number = (name) => (Number.isNaN(columns[name][row] ?? NaN) ? null : columns[name][row]);
    const fate = this.fates[columns.fate[row]];
    const parts = columns.parts[row];
    const candidate = {
      ...place,
      label: this.texts[columns.label[row]],
      parts,
      fate,
      survives: this.survives(row),
      complete: !columns.awaited[row],
      awaited: (columns.awaited[row] || []).map((text) => this.texts[text]),
      split: parts.length > 1 ? place.end - this.width(parts.at(-1)) : null,
      kind: columns.awaited[row] ? "incomplete item" : parts.length === 1 && parts[0] < 0 ? "tag" : "tree",
      score: number("score"),
      ruleScore: number("ruleScore"),
      threshold: number("threshold"),
      noise: number("noise") ?? this.noise,
      note: columns.note[row],
      via: columns.via[row],
    };
    candidate.headline = candidate[this.narration.headline];
    candidate.isGold = gold.some((node) => this.matches(candidate, node.part));
    return candidate;
  }

  /** The dropped candidate that the original tree needed in this cell: one of its nodes, or the start of one. */
  lostIn(cell) {
    const begins = (candidate, node) =>
      node.start === cell.start && candidate.parts.every((part, at) => part === this.nodes[node.part][at + 1]);
    const needed = (one) => (one.complete ? one.isGold : this.goldNodes.some((node) => node.end > cell.end && begins(one, node)));
    const dropped = cell.candidates.filter((one) => !one.survives && needed(one));
    const isKept = cell.gold.length > 0 && this.keepsGold(cell);
    return dropped.find((one) => one.complete && !isKept) ?? dropped.find((one) => !one.complete);
  }

  /** A number for a candidate's rule and split, which stays the same when settings change. */
  nameOf(candidate) {
    const text = [candidate.label, candidate.complete, ...this.descend(candidate).slice(1).map((node) => node.label + node.end)];
    return [...text.join()].reduce((hash, character) => (hash * 31 + character.codePointAt(0)) % 999_983, 0);
  }

  /** Whether a cell kept the original tree's topmost node there, with everything under it right. */
  keepsGold(cell) {
    return cell.kept.some((candidate) => this.matches(candidate, cell.gold[0].part));
  }

  /** The nodes of a pass's answer, or of the best pieces where it has none. */
  answer(passIndex) {
    const { tree } = this.passes[passIndex];
    return tree == null ? this.pieces.flatMap(([part, start]) => this.nodesOf(part, start)) : this.nodesOf(tree, 0);
  }

  /** The candidate that a node of a pass's answer came from. */
  origin(passIndex, node) {
    return this.cell(passIndex, node.number).kept.find((candidate) => this.matches(candidate, node.part));
  }

  /** Until it has a whole tree, a search in passes holds its pieces together with a root that it did not find. */
  isStandIn(passIndex, node) {
    return this.narration.passes && !node.parent && !this.origin(passIndex, node);
  }

  /** The brackets that a pass's tree gained and lost against the pass before. */
  repairs(passIndex) {
    if (passIndex === 0) return { added: [], removed: [] };
    const found = (pass) => this.answer(pass).filter((node) => !this.isStandIn(pass, node));
    const removed = found(passIndex - 1);
    const added = found(passIndex).filter((node) => {
      const twin = removed.findIndex((old) => old.number === node.number && old.label === node.label);
      if (twin >= 0) removed.splice(twin, 1);
      return twin < 0;
    });
    return { added, removed };
  }
}

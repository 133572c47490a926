// Where the cells and the words of a chart go: as a triangle over the words, or as the textbook's table under them.
/* global clamp */

const READABLE_CELL = { width: 66, height: 36 };
const READABLE_LISTING = { width: 150, height: 70 };
const MARGIN = 12;
export const LONGEST_WORD = 13;

export class Geometry {
  /** `room` is the width and height to fit; without it, cells get a size at which they can be read. */
  constructor(model, room, scale, isTable) {
    const count = model.size;
    const roomy = model.narration.exhaustive;
    const usual = roomy ? READABLE_LISTING : READABLE_CELL;
    const longest = Math.min(LONGEST_WORD, Math.max(...model.words.map((word) => [...word].length)));
    Object.assign(this, { count, scale, isTable, left: isTable ? MARGIN + 14 * scale : MARGIN });
    const across = room && (room.width - this.left - MARGIN) / count;
    this.cellWidth = room ? Math.min(across, (roomy ? 180 : 120) * scale) : Math.max(usual.width, longest * 6.5) * scale;
    const upright = Math.min(16 * scale, this.cellWidth / (longest * 0.52));
    this.slanted = upright < 11 * scale;
    this.wordSize = this.slanted ? clamp(this.cellWidth * 0.85, 5, 13 * scale) : upright;
    this.wordHeight = Math.ceil(this.slanted ? this.wordSize * (longest * 0.45 + 1) + 8 : this.wordSize + 16);
    const down = room && (room.height - this.wordHeight - 9 * scale) / count;
    this.cellHeight = room ? Math.min(down, this.cellWidth * 0.9, (roomy ? 96 : 62) * scale) : usual.height * scale;
    this.twoLines = this.cellHeight >= 26 * scale && this.cellWidth >= 38 * scale;
    this.fontSize = Math.min(15 * scale, this.cellHeight * (this.twoLines ? 0.43 : 0.72), this.cellWidth * 0.36);
    this.gap = clamp(this.cellHeight * (this.cellHeight > 44 ? 0.16 : 0.12), 1, 12);
    this.width = Math.floor(this.cellWidth * count + this.left + MARGIN);
    this.height = Math.ceil(this.cellHeight * count + 7 * scale);
  }

  centre({ start, end }) {
    const { left, cellWidth, cellHeight } = this;
    if (this.isTable) return { x: left + (end - 0.5) * cellWidth, y: (start + 0.5) * cellHeight + 3 };
    return { x: left + ((start + end) / 2) * cellWidth, y: this.height - (end - start - 0.5) * cellHeight };
  }

  box(span) {
    const { x, y } = this.centre(span);
    const [width, height] = [this.cellWidth - this.gap, this.cellHeight - this.gap];
    const round = (value) => Math.round(value * 10) / 10;
    return { x: round(x - width / 2), y: round(y - height / 2), width: round(width), height: round(height) };
  }

  spanAt(x, y) {
    const column = (x - this.left) / this.cellWidth;
    const width = Math.ceil((this.height - y) / this.cellHeight);
    const start = Math.floor(this.isTable ? (y - 3) / this.cellHeight : column - (width - 1) / 2);
    const end = this.isTable ? Math.ceil(column) : start + width;
    return start >= 0 && start < end && end <= this.count ? { start, end } : null;
  }

  /** The attributes of a word's text, and of the bar between it and its cell. */
  word(index) {
    const { x } = this.centre({ start: index, end: index + 1 });
    const { isTable, wordSize, wordHeight, cellWidth } = this;
    const bar = { x: x - cellWidth / 2, y: isTable ? wordHeight - 3 : 1, width: cellWidth, height: 3 };
    const slanted = {
      "text-anchor": isTable ? "start" : "end",
      transform: `translate(${x + wordSize * 0.4} ${isTable ? wordHeight - 6 : 12}) rotate(-58)`,
    };
    return { bar, text: { ...(this.slanted ? slanted : { x, y: wordSize + 7 }), "font-size": wordSize } };
  }
}

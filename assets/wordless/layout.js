// Where the boxes of a forest go: each piece is a small tree, and the pieces flow in rows as words do.

const LEVEL = 34;
const FLATTEST_LEVEL = 18;
const WORD_DROP = 22;
const BOX_GAP = 4;
const PIECE_GAP = 14;
const MARGIN = 12;
const LARGEST_ZOOM = 1.7;
const SMALLEST_ZOOM = 0.5;

/** The pieces of a step, each with its boxes in reading order. A box keeps its key from step to step. */
export function piecesOf(step, { nodes, gap }) {
  const pieces = [];
  const awaited = [];
  for (const name of step.forest) {
    if (!awaited.length) pieces.push({ boxes: [], words: [], oldest: Infinity });
    const piece = pieces.at(-1);
    const { parent, place, label } = awaited.pop() ?? {};
    const add = (key, kind, text, above) => {
      const box = { key, kind, text, name, parent: above, children: [], depth: above ? above.depth + 1 : 0 };
      above?.children.push(box);
      piece.boxes.push(box);
      return box;
    };
    const node = nodes[name];
    if (!node) {
      const open = add(`${parent.key}/${place}`, "open", label, parent);
      if (step.kind === "answer") add(`${open.key}?`, "gap", "?", open);
      piece.words.push(step.kind === "answer" ? gap : "…");
    } else if (node.children) {
      const box = add(String(name), "phrase", node.label, parent);
      awaited.push(...node.children.map((child, index) => ({ parent: box, place: index, label: child })).reverse());
    } else {
      add(`${name}:`, "word", node.word, add(String(name), "tag", node.label, parent));
      piece.words.push(node.word);
    }
    piece.oldest = Math.min(piece.oldest, name || Infinity);
  }
  return pieces.sort((one, other) => one.oldest - other.oldest);
}

/** Gives every box its x and y, at the largest zoom at which all fit. What cannot fit makes the drawing larger. */
export function arrange(pieces, room, textWidth) {
  pieces.forEach((piece) => spread(piece, textWidth));
  const widest = Math.max(0, ...pieces.map((piece) => piece.width)) + 2 * MARGIN;
  for (let zoom = LARGEST_ZOOM; ; zoom *= 0.95) {
    const isLast = zoom * 0.95 < SMALLEST_ZOOM;
    const flattest = Math.min(LEVEL, Math.max(FLATTEST_LEVEL, 24 * zoom));
    const width = Math.max(room.width / zoom, isLast ? widest : 0);
    const rows = rowsOf(pieces, width - 2 * MARGIN);
    const heightAt = (level) => rows.reduce((sum, row) => sum + rowHeight(row, level) + MARGIN / 2, MARGIN);
    if (isLast || (widest <= width && heightAt(flattest) <= room.height / zoom)) {
      let level = LEVEL;
      while (level > flattest && heightAt(level) > room.height / zoom) level -= 1;
      const height = Math.max(room.height / zoom, heightAt(level));
      place(rows, width, height, level);
      return { zoom, width, height, level };
    }
  }
}

/** Each subtree gets a column of its own, so that nothing overlaps. */
function spread(piece, textWidth) {
  const upwards = piece.boxes.toReversed();
  for (const box of upwards) {
    box.width = textWidth(box.text, box.kind) + (box.kind === "word" ? 10 : 8);
    box.below = box.children.reduce((sum, child) => sum + child.column, 0);
    box.column = Math.max(box.width + BOX_GAP, box.below);
  }
  piece.boxes[0].left = 0;
  for (const box of piece.boxes) {
    let edge = box.left + (box.column - box.below) / 2;
    for (const child of box.children) {
      child.left = edge;
      edge += child.column;
    }
  }
  for (const box of upwards) {
    box.across = box.children.length ? (box.children[0].across + box.children.at(-1).across) / 2 : box.left + box.column / 2;
  }
  piece.width = piece.boxes[0].column;
  piece.levels = Math.max(...piece.boxes.map((box) => (isWord(box) ? 0 : box.depth)));
}

const isWord = (box) => box.kind === "word" || box.kind === "gap";
const rowHeight = (row, level) => Math.max(...row.map((piece) => piece.levels)) * level + 2 * WORD_DROP;
const rowWidth = (row) => row.reduce((sum, piece) => sum + piece.width + PIECE_GAP, -PIECE_GAP);

function rowsOf(pieces, width) {
  const rows = [];
  for (const piece of pieces) {
    if (rows.length && rowWidth([...rows.at(-1), piece]) <= width) rows.at(-1).push(piece);
    else rows.push([piece]);
  }
  return rows;
}

/** The words of a row stand on one line, with their tags just above. */
function place(rows, width, height, level) {
  const spare = (height - rows.reduce((sum, row) => sum + rowHeight(row, level), 0)) / (rows.length + 1);
  let bottom = 0;
  for (const row of rows) {
    bottom += spare + rowHeight(row, level);
    const tagLine = bottom - 1.5 * WORD_DROP;
    const extra = Math.min(2 * PIECE_GAP, (width - rowWidth(row)) / (row.length + 1));
    let left = (width - rowWidth(row) - extra * (row.length - 1)) / 2;
    for (const piece of row) {
      for (const box of piece.boxes) {
        box.x = left + box.across;
        box.y = box.kind === "phrase" ? tagLine - (piece.levels - box.depth) * level : tagLine + isWord(box) * WORD_DROP;
      }
      left += piece.width + PIECE_GAP + extra;
    }
  }
}

// The foot of the review screen: a sentence's tags and note, and whether they are saved.
/* global element, refill */

const NUMBERED_TAGS = 9;
const TAGS_OFFERED = 40;

// What the server last said, with whatever it has not yet taken on top.
export function notesOf({ row, outbox }) {
  const tags = new Set(row.tags);
  let text = row.note;
  for (const action of outbox.actions.filter((each) => each.tree === row.tree)) {
    if (action.kind === "note") text = action.text;
    else tags[action.isOn ? "add" : "delete"](action.tag);
  }
  return { tags, text };
}

// A tag that the server has not yet taken gets the place that the server will give it.
export function tagsByKey({ data, outbox }) {
  const tags = [...data.tags];
  for (const { tag } of outbox.actions.filter((action) => action.isOn)) {
    if (!tags.includes(tag)) tags[tags.includes("") ? tags.indexOf("") : tags.length] = tag;
  }
  return tags;
}

export function showNotes(review) {
  const { data, part } = review;
  const { tags, text } = notesOf(review);
  const byKey = data.readOnly ? [] : tagsByKey(review);
  const offered = [...new Set([...byKey.slice(0, TAGS_OFFERED), ...tags])].filter(Boolean);
  refill(part(".chips"), [byKey, [...tags], data.readOnly], () => offered.map((tag) => {
    const number = byKey.indexOf(tag) + 1;
    const key = number && number <= NUMBERED_TAGS ? [element("kbd", { ariaHidden: true }, number)] : [];
    const onclick = () => review.toggle(tag);
    return element("button", { ariaPressed: tags.has(tag), disabled: data.readOnly, onclick }, ...key, tag);
  }));
  Object.assign(part(".new-tag"), { hidden: data.readOnly, maxLength: data.limits.tag });
  const box = Object.assign(part("textarea"), { readOnly: data.readOnly, maxLength: data.limits.note });
  box.hidden = data.readOnly && !text;
  if (box.value !== text) box.value = text;
  const isWaiting = review.outbox.actions.some((action) => action.run);
  const isNoted = !data.readOnly && (text || tags.size);
  const outcome = data.whyUnsaved ? `Not saved: ${data.whyUnsaved}` : "Saved";
  part(".saving").textContent = data.refusal || (isWaiting ? "Saving…" : isNoted ? outcome : "");
}

// The foot of the review screen: the error tags and note on a tree, an error or a sentence, and whether they are saved.
/* global element, refill */

const NUMBERED_TAGS = 9;
const TAGS_OFFERED = 40;

export const isAbout = (action, { tree, found, error }) =>
  action.tree === tree && (action.found ?? "") === found && (action.error ?? "") === error;

// What the server last said, with whatever it has not yet taken on top.
export function notesOf({ row, outbox }, subject) {
  const stored = row.notes.find(({ tree, error }) => tree === subject.found && error === subject.error);
  const tags = new Set(stored?.tags);
  let text = stored?.text ?? "";
  for (const action of outbox.actions.filter((each) => isAbout(each, subject))) {
    if (action.kind === "note") text = action.text;
    else tags[action.isOn ? "add" : "delete"](action.tag);
  }
  return { tags, text };
}

// A button for each thing that can be tagged, with what is written on those that are not chosen.
function showSubjects(review) {
  const { data, part } = review;
  const trees = data.systems.length ? data.systems.map(([label], at) => [at, `${label}’s tree`]) : [[0, "This tree"]];
  const choices = [...trees, ["error", "This error"], ["sentence", "The sentence"]].map(([scope, title]) => {
    const subject = review.subjectFor(scope);
    const { tags, text } = subject ? notesOf(review, subject) : { tags: [] };
    const isChosen = scope === review.scope;
    return { scope, title, isChosen, isOff: !subject, said: isChosen ? "" : [...tags, text].filter(Boolean).join(", ") };
  });
  refill(part(".subjects"), choices, () => [element("span", {}, "On"), ...choices.map(({ scope, title, isChosen, isOff, said }) =>
    element("button", { ariaPressed: isChosen, disabled: isOff, title: said, onclick: () => review.choose(scope) },
      title, ...(said ? [element("b", {}, `: ${said}`)] : [])))]);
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
  showSubjects(review);
  const { subject } = review;
  part(".tags").inert = part(".note").inert = !subject;
  const { tags, text } = subject ? notesOf(review, subject) : { tags: new Set(), text: "" };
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

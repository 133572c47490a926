// The left side of the review screen: a bar for each group, and the sentences of the chosen one.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const span = (className, textContent) => element("span", { className, textContent });

// Redraws only what has changed, and leaves the focus at the same place.
export function refill(parent, content, make) {
  const drawn = JSON.stringify(content);
  if (parent.drawn === drawn) return;
  const focused = [...parent.children].indexOf(parent.getRootNode().activeElement);
  parent.drawn = drawn;
  parent.replaceChildren(...make());
  parent.children[focused]?.focus({ preventScroll: true });
}

export function showPiles(review) {
  const { data, part } = review;
  const select = part("select");
  part(".grouping").hidden = !Object.keys(data.groupings).length;
  refill(select, data.groupings, () => Object.entries(data.groupings).map(([name, title]) => new Option(title, name)));
  select.value = data.grouping;
  const longest = Math.max(1, ...data.piles.map(([, failed, exact]) => failed + exact));
  refill(part(".piles"), [data.piles, data.pile], () => data.piles.map(([name, failed, exact, remark, said]) => {
    const count = said || failed.toLocaleString("en") + (exact ? ` of ${(failed + exact).toLocaleString("en")}` : "");
    const onclick = () => review.act({ kind: "pile", name });
    const bar = element("button", { title: name, ariaPressed: name === data.pile, onclick }, span("text", name), span("remark", remark), span("count", count));
    bar.style.setProperty("--failed", `${(100 * failed) / longest}%`);
    bar.style.setProperty("--all", `${(100 * (failed + exact)) / longest}%`);
    return bar;
  }));
}

export function showRows(review) {
  const { data, part } = review;
  const list = part(".rows");
  const end = data.first + data.rows.length;
  const more = (at, textContent) => element("button", { className: "more", textContent, onclick: () => review.goTo(at) });
  refill(list, [data.first, data.total, data.rows], () => [
    ...(data.first ? [more(data.first - 1, `${data.first.toLocaleString("en")} before`)] : []),
    ...data.rows.map(({ index, wording, isExact, gap, notes }, row) => {
      const noted = notes.flatMap(({ tags }) => tags).join(", ") || (notes.some(({ text }) => text) ? "a note" : "");
      const at = data.first + row;
      const button = element("button", { title: noted, tabIndex: -1, onclick: () => review.goTo(at) },
        span("count", index + 1), span("text", (isExact ? "✓ " : "") + wording));
      if (noted) button.append(element("span", { className: "mark", role: "img", ariaLabel: `Has ${noted}` }, "●"));
      if (gap) button.append(span("remark", gap));
      button.dataset.at = at;
      return button;
    }),
    ...(end < data.total ? [more(end, `${(data.total - end).toLocaleString("en")} more`)] : []),
  ]);
  const current = list.querySelector(`[data-at="${review.at}"]`);
  for (const button of list.querySelectorAll("[data-at]")) {
    button.ariaCurrent = button === current;
    button.tabIndex = button === current ? 0 : -1;
  }
  if (current && list.shown !== `${data.pile} ${data.first} ${review.at}`) {
    const lowest = current.offsetTop + 2 * current.offsetHeight - list.clientHeight;
    list.scrollTop = Math.max(lowest, Math.min(list.scrollTop, current.offsetTop - current.offsetHeight));
  }
  list.shown = `${data.pile} ${data.first} ${review.at}`;
}

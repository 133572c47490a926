// The residual decoder's passes: a button each, with a bar for how much of the vector is still unexplained.

function showPasses(strip, model, timeline, onPick) {
  strip.hidden = !model.narration.passes;
  if (strip.hidden) return;
  const hadFocus = strip.matches(":focus-within");
  const largest = Math.max(1, ...model.passes.map((pass) => pass.distance ?? 1));
  const chip = (name, distance, attributes) => {
    const level = html("i");
    level.style.height = `${100 * Math.sqrt(distance / largest)}%`;
    return html(
      "button",
      attributes,
      html("span", { class: "level" }, level),
      `${name} `,
      html("b", {}, attributes.value),
    );
  };
  const chips = model.passes.map(({ distance, note }, index) => {
    const solved = index === timeline.lastPass && model.verified;
    const current = index === timeline.pass && !timeline.atStart;
    return chip(`pass ${index + 1}`, solved ? 0 : (distance ?? 1), {
      value: solved ? "0 ✓" : figure(distance ?? 1),
      title: note,
      "aria-pressed": current,
      onclick: () => onPick(index, timeline.lastStep),
    });
  });
  const start = chip("start", 1, { value: "1.00", "aria-pressed": timeline.atStart, onclick: () => onPick(0, 0) });
  const title = html("span", {}, "Residual", html("small", {}, " (share of the vector unexplained)"), ":");
  setChildren(strip, title, start, chips);
  const current = strip.querySelector('[aria-pressed="true"]');
  if (hadFocus) current.focus({ preventScroll: true });
  strip.scrollLeft = current.offsetLeft + current.offsetWidth - strip.offsetLeft - strip.clientWidth + 60;
}

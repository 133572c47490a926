// Small figures as a row of buttons.

export default function mount({ parentElement, data, setTriggerValue }) {
  const gallery = parentElement.querySelector(".gallery");
  const focused = [...gallery.children].findIndex((card) => card.matches(":focus"));
  const cards = data.cards.map(({ svg, lines, chosen }, index) => {
    const card = document.createElement("button");
    card.ariaPressed = chosen;
    card.onclick = () => setTriggerValue("clicked", index);
    card.append(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
    for (const line of lines) card.appendChild(document.createElement("span")).textContent = line;
    return card;
  });
  gallery.replaceChildren(...cards);
  cards[focused]?.focus();
}

// A button whose key starts with "to-top-" or "to-tabs-" changes something out of sight, so it scrolls there too.

document.addEventListener("click", ({ target }) => {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  if (target.closest?.('[class*="st-key-to-top-"] button')) {
    document.querySelector('[data-testid="stMain"]')?.scrollTo({ top: 0, behavior });
  } else if (target.closest?.('[class*="st-key-to-tabs-"] button')) {
    document.querySelector('[data-testid="stTabs"]')?.scrollIntoView({ behavior });
  }
});

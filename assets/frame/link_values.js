// Keeps the page's link up to date while only a part of the page is redrawn. See link.js.

export default function ({ data }) {
  Object.assign((window.dtkLink ??= {}), Object.fromEntries(data));
  window.dispatchEvent(new Event("dtk-link"));
  return () => data.forEach(([name, value]) => window.dtkLink[name] === value && delete window.dtkLink[name]);
}

// Lists the names that are split over two lines, or that poke out of their box.
((names) => {
  const faults = new Set();
  const texts = document.createTreeWalker(document.querySelector("#screen"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    // The game's own header and sheet have their own tests.
    if (text.parentElement.closest(".visually-hidden, option, .scores, .sheet")) continue;
    const box = text.parentElement.closest("td, th, li, .side, .card, section, #screen")
      .getBoundingClientRect();
    for (const { 0: name, index } of text.data.matchAll(new RegExp(names.join("|"), "g"))) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + name.length);
      const [line, ...more] = range.getClientRects();
      if (more.length) faults.add(`broken: ${text.data.trim()}`);
      if (line && (line.left < box.left - 1 || line.right > box.right + 1)) {
        faults.add(`spills: ${name}`);
      }
    }
  }
  return [...faults];
});

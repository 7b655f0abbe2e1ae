// Lists text that pokes out of the screen or its own box, and targets too small for a thumb.
((width) => {
  const faults = document.documentElement.scrollWidth > width ? ["scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.getElementById("screen"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, range] = [texts.currentNode, new Range()];
    if (
      !text.data.trim() ||
      text.parentElement.closest(".visually-hidden, option, textarea, button i, .paged")
    ) continue;
    range.selectNode(text);
    const box = text.parentElement.closest("button, .button, td, th, .side, #screen")
      .getBoundingClientRect();
    for (const line of range.getClientRects()) {
      if (line.left < Math.max(box.left, 0) - 1 || line.right > Math.min(box.right, width) + 1) {
        faults.push(`cut off: ${text.data.trim()}`);
      }
    }
  }
  for (
    const target of document.querySelectorAll(
      "button, .button, select, .current-hand a, .bar a, .question a, .link-list a",
    )
  ) {
    const box = target.getBoundingClientRect();
    if (box.width && Math.min(box.width, box.height) < 43.5) {
      faults.push(`small: ${target.innerText}`);
    }
  }
  return faults;
});

// Makes part of the page match a new copy, touching only what differs, so that little is redrawn.
export function patchNode(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeName !== fresh.nodeName) return node.replaceWith(fresh);
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.data = fresh.data);
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const children = [...node.childNodes];
  const freshChildren = [...fresh.childNodes];
  freshChildren.forEach((child, index) => {
    if (children[index]) patchNode(children[index], child);
    else node.append(child);
  });
  children.slice(freshChildren.length).forEach((child) => child.remove());
}

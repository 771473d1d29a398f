/** Takes out what would break a name's line, or turn the direction of the text after it. */
export const plain = (text) => text.replace(/[\p{Cc}\u2028\u2029]/gu, " ").replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/** A template tag that returns nodes. Each value is isolated, so that a right-to-left name cannot reorder the numbers. */
export function line(words, ...values) {
  return [words[0], ...values.flatMap((value, index) => [isolate(value), words[index + 1]])];
}

function isolate(value) {
  const isolated = document.createElement("bdi");
  isolated.textContent = plain(value);
  return isolated;
}

/** Leaves an unchanged text alone: a screen reader would read it out again, and a selection in it would be lost. */
export function write(target, nodes) {
  const next = document.createDocumentFragment();
  next.append(...nodes);
  if (target.textContent !== next.textContent) target.replaceChildren(next);
}

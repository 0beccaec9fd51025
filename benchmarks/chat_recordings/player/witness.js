// The truth: which events show now, read from the laid-out page and never from the cues' times.

const ruler = document.createElement("canvas").getContext("2d");

function opacityOf(element) {
  return element ? getComputedStyle(element).opacity * opacityOf(element.parentElement) : 1;
}

// True when a pixel of the box is inside the thread, under no toast, and not wholly transparent.
function boxShows(box, element, row) {
  const view = $("#thread").getBoundingClientRect();
  const top = Math.max(box.top, view.top), bottom = Math.min(box.bottom, view.bottom);
  if (bottom - top < 1 || opacityOf(element) === 0) return false;
  return row.contains(document.elementFromPoint((box.left + box.right) / 2, (top + bottom) / 2));
}

function* charactersOf(root) {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    for (let index = 0; index < node.length; index++) if (node.data[index].trim()) yield { node, index };
  }
}

// A full stop sits at the foot of its line, so the line's box scrolls into view before its ink.
function inkShows({ node, index }, row) {
  const range = new Range();
  range.setStart(node, index);
  range.setEnd(node, index + 1);
  const { left, right, top } = range.getBoundingClientRect();
  const style = getComputedStyle(node.parentElement);
  ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const ink = ruler.measureText(node.data[index]);
  const baseline = top + ink.fontBoundingBoxAscent;
  const box = { left, right, top: baseline - ink.actualBoundingBoxAscent, bottom: baseline + ink.actualBoundingBoxDescent };
  return boxShows(box, node.parentElement, row);
}

const textShows = (root, row) => charactersOf(root).some((character) => inkShows(character, row));

function questionShows(row) {
  const painted = (part) => getComputedStyle(part).backgroundColor !== "rgba(0, 0, 0, 0)";
  const shapes = [row, ...row.querySelectorAll("*")].filter(painted);
  return textShows(row, row) || shapes.some((part) => boxShows(part.getBoundingClientRect(), part, row));
}

function eventsShowing(turn) {
  const draft = $("#draft").textContent, events = [];
  turn.drafted ||= draft === turn.asked;
  if ((turn.drafted && !draft) || (turn.question && questionShows(turn.question))) events.push("submit_s");
  if (turn.answer && textShows(turn.answer, turn.reply)) events.push("first_output_s");
  if (turn.whole && inkShows([...charactersOf(turn.answer)].at(-1), turn.reply)) events.push("complete_s");
  return events;
}

// Markdown as a streaming chat draws it: a mark stays raw until its partner arrives.
// born[i] is when character i arrived, so a redraw does not restart its fade.

function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function drawRun(parent, text, offset, born) {
  let span;
  for (let i = 0; i < text.length; i++) {
    const time = born[offset + i];
    if (!span || time !== born[offset + i - 1]) {
      span = add(parent, "span", time === undefined ? "" : "token");
      span.born = time;
    }
    span.textContent += text[i];
  }
}

function drawInline(parent, text, offset, born) {
  let done = 0;
  for (const match of text.matchAll(/(\*\*|`)(.+?)\1/g)) {
    const [whole, mark, inner] = match;
    drawRun(parent, text.slice(done, match.index), offset + done, born);
    drawRun(add(parent, mark === "`" ? "code" : "b"), inner, offset + match.index + mark.length, born);
    done = match.index + whole.length;
  }
  drawRun(parent, text.slice(done), offset + done, born);
}

// Returns the last block, which is where a streaming cursor goes.
function drawMarkdown(root, source, born = []) {
  root.replaceChildren();
  let offset = 0, code = null, block = root;
  for (const line of source.split("\n")) {
    if (line === "```") {
      code = code ? null : add(root, "pre");
    } else if (code) {
      drawRun((block = add(code, "div")), line, offset, born);
    } else {
      const mark = line.match(/^(#+|-|\d\.) /)?.[0] ?? "";
      if (!mark || mark[0] === "#") {
        block = add(root, mark ? "h3" : "p");
      } else {
        const list = mark[0] === "-" ? "ul" : "ol";
        block = add(root.lastChild?.localName === list ? root.lastChild : add(root, list), "li");
      }
      drawInline(block, line.slice(mark.length), offset + mark.length, born);
    }
    offset += line.length + 1;
  }
  return block;
}

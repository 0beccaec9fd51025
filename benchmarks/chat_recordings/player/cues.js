// What each cue does to the page. A page supplies #thread, #log, #draft, #send, #title, #clock,
// and the templates #question and #reply, each with a .body.

const $ = (selector, root = document) => root.querySelector(selector);
const has = (trait) => document.body.classList.contains(trait);
const stage = { now: 0, turns: [], scrollTo: null, typedAt: null };

const WAITS = {
  dots: "<i></i><i></i><i></i>",
  skeleton: "<u></u><u></u><u></u>",
  spinner: "<s></s>",
  status_steps: "<s></s>",
  pulse: "<i></i>",
};

function translate(root) {
  if (has("zh")) for (const label of root.querySelectorAll("[data-zh]")) label.textContent = label.dataset.zh;
}

function addRow(section, kind) {
  const row = section.appendChild($(`#${kind}`).content.firstElementChild.cloneNode(true));
  row.classList.add(kind);
  translate(row);
  for (const stamp of row.querySelectorAll("time")) stamp.textContent = $("#clock").textContent;
  return row;
}

function addButtons(reply) {
  const bar = add($(".after", reply), "div", "buttons");
  for (const sign of "❐↻♡⋯") add(bar, "span", "", sign);
}

function replyBody() {
  const turn = stage.turns.at(-1);
  turn.reply ??= addRow(turn.section, "reply");
  return $(".body", turn.reply);
}

function drawKeyboard(keyboard) {
  for (const keys of [[..."qwertyuiop"], [..."asdfghjkl"], [..."⇧zxcvbnm⌫"], ["123", " ", "↵"]]) {
    const row = add(keyboard, "div");
    for (const key of keys) add(row, "kbd", key === " " ? "space" : "", key);
  }
}

const CUES = {
  focus(question) {
    stage.turns.push({ asked: question, born: [] });
    stage.typedAt = stage.now;
  },
  type(text) {
    $("#draft").textContent = text;
    document.body.classList.toggle("drafting", text !== "");
    stage.typedAt = stage.now;
    const typed = text.at(-1)?.toLowerCase();
    for (const key of document.querySelectorAll("kbd")) {
      if (key.textContent === typed) key.animate({ filter: ["invert(.35)", "invert(.35)"] }, 80);
    }
  },
  question(text) {
    const turn = stage.turns.at(-1);
    $(".latest")?.classList.remove("latest");
    $(".chips")?.remove();
    document.body.classList.remove("starts_centred");
    turn.section = add($("#log"), "section", "latest live");
    turn.question = addRow(turn.section, "question");
    $(".body", turn.question).textContent = text;
    stage.scrollTo = null;
  },
  wait(kind, label) {
    const body = replyBody();
    body.replaceChildren();
    const sign = add(body, "div", `wait ${kind}`);
    sign.innerHTML = WAITS[kind] ?? "";
    sign.append(label);
  },
  note(label) {
    const body = replyBody();
    body.replaceChildren();
    add(body, "div", "note", label);
  },
  answer(source, whole) {
    const turn = stage.turns.at(-1), body = replyBody();
    $(".wait", body)?.remove();
    turn.answer ??= add(body, "div", "answer");
    while (turn.born.length < source.length) turn.born.push(stage.now);
    const last = drawMarkdown(turn.answer, source, turn.born);
    if (has("stream_cursor")) add(last, "span", "cursor");
    turn.whole = whole;
  },
  settle(buttons) {
    $(".cursor")?.remove();
    if (buttons) addButtons(stage.turns.at(-1).reply);
  },
  chips(labels) {
    const bar = add($(".after", stage.turns.at(-1).reply), "div", "chips");
    for (const label of labels) add(bar, "span", "", label);
  },
  point(selector, seconds) {
    const box = $(selector).getBoundingClientRect();
    Object.assign($("#pointer").style, {
      transitionDuration: `${seconds}s`,
      left: `${box.left + box.width * 0.6}px`,
      top: `${box.top + box.height * 0.6}px`,
    });
  },
  toast(text) {
    $(".notice")?.remove();
    if (text) add(document.body, "div", "notice", text);
  },
  keyboard: (open) => $("#keyboard").classList.toggle("open", open),
  busy: (on) => document.body.classList.toggle("busy", on),
  scroll: (pixels) => (stage.scrollTo = Math.max(0, $("#thread").scrollTop + pixels)),
  clock: (text) => ($("#clock").textContent = text),
  title: (text) => ($("#title").textContent = text),
};

// The page's only clock. Nothing moves between two calls of step(), so load cannot shift an event.

const SCROLL_EASE_S = 0.07, BLINK_S = 0.53;
const startedAt = new WeakMap();
let pending, lastLook;

function start(script) {
  const body = document.body;
  body.classList.add(...script.traits);
  body.lang = has("zh") ? "zh-CN" : "en";
  body.style.setProperty("--grow", `${script.fontPx}px`);
  body.style.setProperty("--fade", `${script.fadeS}s`);
  translate(body);
  $("#draft").dataset.hint = $("#draft").textContent;
  $("#draft").textContent = "";
  if ($("#keyboard")) drawKeyboard($("#keyboard"));
  else add(body, "div").id = "pointer";
  for (const [question, answer] of script.history) {
    const section = add($("#log"), "section");
    $(".body", addRow(section, "question")).textContent = question;
    const reply = addRow(section, "reply");
    drawMarkdown(add($(".body", reply), "div", "answer"), answer);
    addButtons(reply);
  }
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  $("#thread").scrollTop = $("#thread").scrollHeight;
  pending = script.cues;
}

// Returns whether any animation is still under way.
function driveAnimations(time) {
  let moving = false;
  for (const animation of document.getAnimations()) {
    if (!startedAt.has(animation)) startedAt.set(animation, animation.effect.target.born ?? time);
    const elapsedMs = (time - startedAt.get(animation)) * 1000;
    if (elapsedMs >= animation.effect.getComputedTiming().endTime) {
      animation.finish();
    } else {
      animation.pause();
      animation.currentTime = elapsedMs;
      moving = true;
    }
  }
  return moving;
}

function driveScroll(elapsed) {
  const thread = $("#thread");
  const gap = (stage.scrollTo ?? thread.scrollHeight - thread.clientHeight) - thread.scrollTop;
  const smooth = has("smooth_scroll") || stage.scrollTo !== null;
  const share = smooth ? 1 - Math.exp(-elapsed / SCROLL_EASE_S) : 1;
  thread.scrollTop += Math.sign(gap) * Math.ceil(Math.abs(gap) * share);
}

function step(time) {
  const elapsed = time - stage.now;
  stage.now = time;
  while (pending.length && pending[0][0] <= time) {
    const [, action, values] = pending.shift();
    CUES[action](...values);
  }
  // The browser's own caret blinks by the wall clock, so the page draws one.
  const lit = stage.typedAt !== null && (time - stage.typedAt) % (2 * BLINK_S) < BLINK_S;
  $("#draft").classList.toggle("lit", has("caret") && lit);
  const moving = driveAnimations(time);
  driveScroll(elapsed);
  const look = `${moving && time} ${$("#thread").scrollTop} ${document.body.outerHTML}`;
  const changed = look !== lastLook;
  lastLook = look;
  return { changed, turns: stage.turns.map(eventsShowing) };
}

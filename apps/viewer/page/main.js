import { Board } from "./board.js";
import { Toast, element, find, onSubmit, setPressed, setText, textElement } from "./dom.js";
import { Files } from "./files.js";
import { Plot } from "./plot.js";
import { Pointer } from "./pointer.js";
import { showCaption, showReadout } from "./readout.js";
import * as server from "./server.js";
import { bind } from "./shortcuts.js";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
document.documentElement.dataset.theme = darkSystem.matches ? "dark" : "light";
showPanel(innerWidth >= 860);

const toast = new Toast();
const board = new Board();
const plot = new Plot();
const files = new Files(toast);
const pointer = new Pointer(board, toast, sendStroke);
/** @type {server.State | undefined} */
let state;
let identifying = false;
/** @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/**
 * Commands reach the server in the order in which the user gave them.
 * @param {Parameters<typeof server.command>} request
 */
function send(...request) {
  const sent = lastCommand.then(() => server.command(...request));
  lastCommand = sent.then(
    (messages) => messages.length > 0 && toast.say(messages.join("\n")),
    (error) => toast.fail(error),
  );
  return lastCommand;
}

/** @param {import("./board.js").Stroke} stroke */
async function sendStroke(stroke) {
  const { x, y } = stroke.cells[0];
  const offsets = stroke.cells.map((cell) => `${cell.x - x} ${cell.y - y}`).join("\n");
  await send("draw", { x, y, alive: stroke.alive }, offsets);
  // The stroke stays in sight until a frame holds it.
  await server.state(0).then(show, () => {});
  board.strokes.delete(stroke);
  board.refresh();
}

const stopIdentifying = () => server.command("stop-identifying").catch(() => {});

async function identify() {
  if (identifying) return stopIdentifying();
  identifying = true;
  setText("identify", "Looking… click to stop");
  setText("identity", "");
  try {
    await lastCommand;
    const asked = await server.state(0);
    await show(asked);
    const lines = await server.command("identify");
    if (state?.changes === asked.changes) {
      element("identity").replaceChildren(...lines.map((line) => textElement("p", line)));
      showPanel(true);
    }
  } catch (error) {
    toast.fail(error);
  }
  identifying = false;
  setText("identify", "Identify");
}

/** @param {boolean} shown */
function showPanel(shown) {
  element("side").hidden = !shown;
  setPressed("panel", shown);
}

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  board.changeTheme();
  plot.paint();
}

/** @param {server.State} next */
async function show(next) {
  if (state && next.version < state.version) return;
  const before = state;
  state = next;
  if (next.pattern !== before?.pattern) {
    plot.clear();
    server.caption().then(showCaption, (error) => toast.fail(error));
  }
  if (next.changes !== before?.changes) setText("identity", "");
  if (next.failure && next.failure !== before?.failure) toast.fail(next.failure);
  if (next.snapshot !== before?.snapshot) plot.add(next);
  showReadout(next, before);
  await board.show(next);
}

async function keepUpWithServer() {
  for (;;) {
    try {
      await show(await server.state(state?.version ?? 0));
      await new Promise(requestAnimationFrame);
    } catch (error) {
      toast.fail(error);
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

/** @param {number} change */
const changeSpeed = (change) => send("speed", { change });

/**
 * @param {number} across
 * @param {number} down
 */
const look = (across, down) => board.pan(-80 * across, -80 * down);

const startEmpty = () => files.open("untitled", `x = 0, y = 0, rule = ${state?.rule}\n!`);

// prettier-ignore
bind([
  { label: "Play or pause", keys: ["Space"], button: "play", run: () => send("play-or-pause") },
  { label: "Stop a long step", keys: ["Escape"], button: "cancel", run: () => send("pause") },
  { label: "Step back", keys: [","], button: "back", run: () => send("step-back") },
  { label: "Step", keys: [".", "N"], button: "step", run: () => send("step") },
  { label: "Slower", keys: ["["], run: () => changeSpeed(-1) },
  { label: "Faster", keys: ["]"], run: () => changeSpeed(1) },
  { label: "Back to the start", keys: ["R"], button: "reset", run: () => send("reset") },
  { label: "Go to generation", keys: ["G"], run: () => element("go").focus() },
  { label: "Zoom out", keys: ["-", "_"], button: "zoom-out", run: () => board.zoomStep(-1) },
  { label: "Zoom in", keys: ["+", "="], button: "zoom-in", run: () => board.zoomStep(1) },
  { label: "Look left", keys: ["Left"], run: () => look(-1, 0) },
  { label: "Look right", keys: ["Right"], run: () => look(1, 0) },
  { label: "Look up", keys: ["Up"], run: () => look(0, -1) },
  { label: "Look down", keys: ["Down"], run: () => look(0, 1) },
  { label: "Fit the pattern", keys: ["F"], button: "fit", run: () => board.fit() },
  { label: "Follow the pattern", keys: ["L"], button: "follow", run: () => board.setFollowing() },
  { label: "Activity overlay", keys: ["A"], button: "overlay", run: () => send("overlay", { shown: !state?.overlay }) },
  { label: "Identify", keys: ["I"], button: "identify", run: identify },
  { label: "Draw tool", keys: ["D"], button: "draw", run: () => pointer.setTool("draw") },
  { label: "Erase tool", keys: ["E"], button: "erase", run: () => pointer.setTool("erase") },
  { label: "Move tool", keys: ["M"], button: "pan", run: () => pointer.setTool("pan") },
  { label: "New pattern", keys: ["Shift+N"], button: "new", run: startEmpty },
  { label: "Undo", keys: ["Ctrl+Z"], button: "undo", run: () => send("undo") },
  { label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], button: "redo", run: () => send("redo") },
  { label: "Copy as RLE", keys: ["Ctrl+C"], button: "copy", run: () => files.copy() },
  { label: "Paste a pattern", keys: ["Ctrl+V"], button: "paste", run: () => files.askForText() },
  { label: "Open a file", keys: ["O", "Ctrl+O"], button: "open", run: () => files.askForFile() },
  { label: "Save", keys: ["Ctrl+S"], button: "save", run: () => files.askWhereToSave() },
  { label: "Light or dark", keys: ["T"], button: "theme", run: () => setTheme(document.documentElement.dataset.theme !== "dark") },
  { label: "Side panel", keys: ["B"], button: "panel", run: () => showPanel(element("side").hidden === true) },
  { label: "This list", keys: ["?"], button: "help", run: () => find("help-dialog", HTMLDialogElement).showModal() },
]);

const slider = find("speed", HTMLInputElement);
slider.addEventListener("input", () => send("speed", { level: slider.value }));
for (const name of ["go", "rule"]) {
  const input = find(name, HTMLInputElement);
  onSubmit(`${name}-form`, () => {
    input.blur();
    send(name, {}, input.value);
  });
}
darkSystem.addEventListener("change", () => setTheme(darkSystem.matches));
keepUpWithServer();

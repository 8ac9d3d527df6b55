import { Board } from "./board.js";
import { Clipboard } from "./clipboard.js";
import { Toast, element, find, onSubmit, remembered, setPressed } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Files } from "./files.js";
import { Floating } from "./floating.js";
import { Identity } from "./identity.js";
import { Pen } from "./pen.js";
import { Places } from "./places.js";
import { Plot } from "./plot.js";
import { Pointer } from "./pointer.js";
import { showCaption, showCountsInFull, showReadout, showRule } from "./readout.js";
import { Selection } from "./selection.js";
import * as server from "./server.js";
import { Session } from "./session.js";
import { bind } from "./shortcuts.js";

const { dataset } = document.documentElement;
const darkSystem = matchMedia("(prefers-color-scheme: dark)");
dataset.theme = remembered("theme") ?? (darkSystem.matches ? "dark" : "light");
showPanel(innerWidth >= 860);

export const toast = new Toast();
export const session = new Session(toast);
const send = session.send.bind(session);
// First, since the readout's height decides the board's.
session.listen((state, before) => {
  if (state.pattern !== before?.pattern) {
    server.caption().then(showCaption, (error) => toast.fail(error));
  }
  showReadout(state, before);
});
export const board = new Board(session);
const plot = new Plot(session);
export const files = new Files(session, toast);
const clipboard = new Clipboard(session, toast, files);
const pen = new Pen(board, session);
const selection = new Selection(board, session);
const floating = new Floating(board, session);
const places = new Places(board, session, toast);
const identity = new Identity(session, toast, places);
const pointer = new Pointer(board, toast, { pen, selection, floating, places });
new Drafts(session, toast);
pen.onPick = () => pointer.setTool("draw");
floating.startingPlace = () => pointer.cell();

/** @param {boolean} shown */
function showPanel(shown) {
  element("side").hidden = !shown;
  setPressed("panel", shown);
}

/** @param {boolean} dark */
function setTheme(dark) {
  dataset.theme = dark ? "dark" : "light";
  remembered("theme", dataset.theme);
  board.changeColours();
  plot.paint();
  identity.render();
}

/** @param {boolean} ofSelection */
function identify(ofSelection) {
  showPanel(true);
  identity.ask(ofSelection);
}

/** Escape ends one thing at a time. */
function escape() {
  if (identity.isLooking()) return identity.stop();
  if (session.state?.floating) return dismiss();
  const { playing, target, selection: selected } = session.state ?? {};
  return selected && !playing && !target ? dismiss() : send("pause");
}

/**
 * @param {bigint} x
 * @param {bigint} y
 */
function nudge(x, y) {
  const by = session.state?.has_parity ? { x: 2n * x, y: 2n * y } : { x, y };
  if (floating.isShown()) floating.moveBy(by);
  else send("move", by);
}

function showCounts() {
  if (session.state) showCountsInFull(session.state);
  find("counts-dialog", HTMLDialogElement).showModal();
}

function fitSelection() {
  board.setFollowing(false);
  board.fit(session.state?.selection ?? undefined);
}

/**
 * @param {number} across
 * @param {number} down
 */
function look(across, down) {
  const { x, y } = board.camera.shape.slant.inverse().transformPoint({ x: across, y: down });
  board.pan(-80 * x, -80 * y);
}

/** @param {string} orientation */
const turn = (orientation) => send("turn", { orientation });

const dismiss = () => send(floating.isShown() ? "discard-floating" : "deselect");
const stepOn = () => send("go-by", { generations: 1 });
const fill = () => send("fill", { state: pen.state, seed: Math.floor(Math.random() * 2 ** 52) });
const startEmpty = () => files.open("untitled", `x = 0, y = 0, rule = ${session.state?.rule}\n!`);

// prettier-ignore
bind({
  Run: [
    { label: "Play or pause", keys: ["Space"], button: "play", run: () => send("play-or-pause") },
    { label: "Stop or dismiss", keys: ["Escape"], run: escape },
    { keys: [], button: "cancel", run: () => send("pause") },
    { label: "One generation back", keys: [","], button: "back", run: () => send("go-by", { generations: -1 }) },
    { label: "One generation on", keys: ["."], icon: "step", run: () => (floating.isShown() ? send("advance-floating") : stepOn()) },
    { keys: [], button: "step", run: stepOn },
    { label: "Back by the speed's step", keys: ["P"], run: () => send("step-back") },
    { label: "On by the speed's step", keys: ["N"], run: () => send("step") },
    { label: "Slower", keys: ["["], run: () => send("speed", { change: -1 }) },
    { label: "Faster", keys: ["]"], run: () => send("speed", { change: 1 }) },
    { label: "Back to the start", keys: ["R"], button: "reset", run: () => send("reset") },
    { label: "Go to generation", keys: ["G"], run: () => element("go").focus() },
    { label: "The counts in full", keys: ["#"], button: "generation-button population-button", run: showCounts },
    { label: "Identify", keys: ["I"], button: "identify", run: () => identify(false) },
  ],
  Tools: [
    { label: "Move", keys: ["M"], button: "pan", run: () => pointer.setTool("pan") },
    { label: "Draw", keys: ["D", "F2"], button: "draw", run: () => pointer.setTool("draw") },
    { label: "Erase", keys: ["E"], button: "erase", run: () => pointer.setTool("erase") },
    { label: "Select", keys: ["S", "F4"], button: "select", run: () => pointer.setTool("select") },
    { label: "Previous state", keys: ["{"], run: () => pen.changeState(-1) },
    { label: "Next state", keys: ["}"], run: () => pen.changeState(1) },
    { label: "Undo", keys: ["Ctrl+Z", "Z"], button: "undo", run: () => send("undo") },
    { label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y", "Shift+Z"], button: "redo", run: () => send("redo") },
  ],
  Select: [
    { label: "Select all", keys: ["Ctrl+A"], run: () => send("select-all") },
    { label: "Select nothing", keys: ["K", "Ctrl+K"], run: () => send("deselect") },
    { keys: [], button: "dismiss", run: dismiss },
    { label: "Copy", keys: ["Ctrl+C"], button: "copy copy-selection", run: () => clipboard.copy() },
    { label: "Cut", keys: ["Ctrl+X"], button: "cut", run: () => clipboard.cut() },
    { label: "Delete", keys: ["Delete", "Backspace"], button: "clear", run: () => send("clear") },
    { label: "Crop", keys: ["Shift+Delete", "Shift+Backspace"], button: "crop", run: () => send("crop") },
    { label: "Fill at random", keys: ["5", "Ctrl+5"], button: "fill", run: fill },
    { label: "Identify the selection", keys: ["Shift+I"], button: "identify-selection", run: () => identify(true) },
    { label: "Turn anticlockwise", keys: ["<"], button: "turn-left", run: () => turn("rccw") },
    { label: "Turn clockwise", keys: [">"], button: "turn-right", run: () => turn("rcw") },
    { label: "Flip left and right", keys: ["X"], button: "flip-x", run: () => turn("flip_x") },
    { label: "Flip top and bottom", keys: ["Y"], button: "flip-y", run: () => turn("flip_y") },
    { label: "Move by a cell", keys: ["Shift+Arrows", "Shift+Left"], run: () => nudge(-1n, 0n) },
    { keys: ["Shift+Right"], run: () => nudge(1n, 0n) },
    { keys: ["Shift+Up"], run: () => nudge(0n, -1n) },
    { keys: ["Shift+Down"], run: () => nudge(0n, 1n) },
  ],
  Paste: [
    { label: "Paste", keys: ["Ctrl+V"], button: "paste", run: () => clipboard.askForText() },
    { label: "Paste the last copy", keys: ["V"], button: "paste-again", run: () => clipboard.pasteLastCopied() },
    { label: "Advance it", keys: ["."], button: "advance", run: () => send("advance-floating") },
    { label: "Put it down", keys: ["Enter"], button: "put-down", run: () => floating.putDown() },
    { label: "Replace the board", keys: ["Shift+Enter"], button: "replace", run: () => send("replace-with-floating") },
  ],
  Look: [
    { label: "Zoom out", keys: ["-", "_"], button: "zoom-out", run: () => board.zoomStep(-1) },
    { label: "Zoom in", keys: ["+", "="], button: "zoom-in", run: () => board.zoomStep(1) },
    { label: "Look around", keys: ["Arrows", "Left"], run: () => look(-1, 0) },
    { keys: ["Right"], run: () => look(1, 0) },
    { keys: ["Up"], run: () => look(0, -1) },
    { keys: ["Down"], run: () => look(0, 1) },
    { label: "Fit the pattern", keys: ["F"], button: "fit", run: () => board.fit() },
    { label: "Fit the selection", keys: ["Shift+F"], run: fitSelection },
    { label: "Follow the pattern", keys: ["L"], button: "follow", run: () => board.setFollowing() },
    { label: "Go to a place", keys: ["J"], button: "place", run: () => places.ask(pointer.cell()) },
    { label: "Go to the nearest live cell", keys: ["C"], run: () => places.goToNearest(pointer.cell()) },
    { label: "Activity overlay", keys: ["A"], button: "overlay", run: () => send("overlay", { shown: !session.state?.overlay }) },
  ],
  Page: [
    { label: "New pattern", keys: ["Shift+N"], button: "new", run: startEmpty },
    { label: "Open a file", keys: ["O", "Ctrl+O"], button: "open", run: () => files.askForFile() },
    { label: "Save", keys: ["Ctrl+S"], button: "save", run: () => files.askWhereToSave() },
    { label: "Light or dark", keys: ["T"], button: "theme", run: () => setTheme(dataset.theme !== "dark") },
    { label: "Side panel", keys: ["B"], button: "panel", run: () => showPanel(element("side").hidden === true) },
    { label: "This list", keys: ["?"], button: "help", run: () => find("help-dialog", HTMLDialogElement).showModal() },
  ],
});

const slider = find("speed", HTMLInputElement);
slider.addEventListener("input", () => send("speed", { level: slider.value }));
for (const name of ["go", "rule"]) {
  const input = find(name, HTMLInputElement);
  onSubmit(`${name}-form`, () => {
    input.blur();
    send(name, {}, input.value).then(() => session.state && showRule(session.state));
  });
  // The button leaves the focus in the field, which so keeps what was typed.
  input.nextElementSibling?.addEventListener("mousedown", (event) => event.preventDefault());
}
element("go").addEventListener("focus", () => find("go", HTMLInputElement).select());
darkSystem.addEventListener("change", () => setTheme(darkSystem.matches));
session.keepUp();

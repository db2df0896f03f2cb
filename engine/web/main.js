// The page's input and its frame loop.

import { Village } from "./village.js";

const CHARACTER_NAMES = ["the hero", "the villager", "the goblin"];
// A hidden tab gets no frames, and the hero must not jump when it becomes visible.
const MAX_TIME_STEP_MS = 100;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const village = await Village.load("isoframe_web.wasm").catch((error) => {
  status.value = `Cannot start: ${error}`;
  throw error;
});

/** @type {Set<string>} */
const pressedKeys = new Set();
addEventListener("keydown", (event) => pressedKeys.add(event.key));
addEventListener("keyup", (event) => pressedKeys.delete(event.key));
addEventListener("blur", () => pressedKeys.clear());
canvas.addEventListener("pointerdown", (event) => {
  const name = CHARACTER_NAMES[village.handleClick(event.offsetX, event.offsetY)];
  status.value = name ? `Picked ${name}.` : "Picked the ground.";
});

/**
 * @param {string} negativeKey
 * @param {string} positiveKey
 */
function readAxis(negativeKey, positiveKey) {
  return Number(pressedKeys.has(positiveKey)) - Number(pressedKeys.has(negativeKey));
}

status.value = "";
for (let previousTime = 0; ; ) {
  const now = Math.floor(await new Promise(requestAnimationFrame));
  const timeStep = Math.min(now - previousTime, MAX_TIME_STEP_MS);
  village.advanceTime(timeStep, readAxis("ArrowLeft", "ArrowRight"), readAxis("ArrowUp", "ArrowDown"));
  if (canvas.width !== canvas.clientWidth) canvas.width = canvas.clientWidth;
  if (canvas.height !== canvas.clientHeight) canvas.height = canvas.clientHeight;
  village.drawFrame(context);
  previousTime = now;
}

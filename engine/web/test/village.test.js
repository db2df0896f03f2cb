// Needs isoframe_web.wasm beside index.html, and the native `replay` program in REPLAY.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { after, test } from "node:test";

import { launchBrowser, openPage } from "./chromium.js";

const browser = await launchBrowser();
after(() => browser.close());

// From the middle of the view to the villager's chest, while the hero is at the start.
const VILLAGER_OFFSET = [96, -8];

const STEPS = [
  ["draw", 640, 480],
  ["click", 320 + VILLAGER_OFFSET[0], 240 + VILLAGER_OFFSET[1]],
  ["advance", 16, 0, 0],
  ["draw", 640, 480],
  ["click", 150, 330],
  ["advance", 400, 0, 0],
  ["draw", 640, 480],
  ["advance", 300, 1, 0],
  ["draw", 2560, 1440],
  ["advance", 170, 0, -1],
  ["draw", 2560, 1440],
  ["draw", 333, 211],
];

function computeNativeDigests() {
  const bytes = execFileSync(process.env.REPLAY, STEPS.map(String), { maxBuffer: 1 << 28 });
  let end = 0;
  return STEPS.filter(([action]) => action === "draw").map(([, width, height]) => {
    const frame = bytes.subarray(end, (end += 4 * width * height));
    return createHash("sha256").update(frame).digest("hex");
  });
}

async function replayInPage(steps) {
  const { Village } = await import("./village.js");
  const village = await Village.load("isoframe_web.wasm");
  const context = document.createElement("canvas").getContext("2d");
  const frames = [];
  for (const [action, ...numbers] of steps) {
    if (action !== "draw") {
      village[action === "click" ? "handleClick" : "advanceTime"](...numbers);
      continue;
    }
    [context.canvas.width, context.canvas.height] = numbers;
    const previousSize = village.wasm.memory.buffer.byteLength;
    village.drawFrame(context);
    const hash = await crypto.subtle.digest("SHA-256", context.getImageData(0, 0, ...numbers).data);
    const memoryGrew = village.wasm.memory.buffer.byteLength > previousSize;
    frames.push({ digest: new Uint8Array(hash).toHex(), memoryGrew });
  }
  return frames;
}

test("the canvas equals the native frame, also after the memory grows", async () => {
  const page = await openPage(browser, "");
  const frames = await page.evaluate(replayInPage, STEPS);
  const digests = frames.map((frame) => frame.digest);
  assert.deepEqual(digests, computeNativeDigests());
  assert.equal(new Set(digests).size, digests.length, "every frame differs");
  assert.ok(frames[3].memoryGrew, "the large frame grows the memory");
});

test("the page picks a character, and the keys walk the hero away from it", async () => {
  const page = await openPage(browser, "index.html");
  await page.waitForFunction(() => document.querySelector("canvas").width === innerWidth);
  const clickAt = async (x, y) => {
    await page.mouse.click(400 + x, 300 + y);
    return page.textContent("output");
  };
  assert.equal(await clickAt(...VILLAGER_OFFSET), "Picked the villager.");
  assert.equal(await clickAt(0, -28), "Picked the hero.");
  await page.keyboard.down("ArrowDown");
  await page.evaluate(async () => {
    for (let frame = 0; frame < 45; frame++) await new Promise(requestAnimationFrame);
  });
  await page.keyboard.up("ArrowDown");
  assert.equal(await clickAt(...VILLAGER_OFFSET), "Picked the ground.");
});

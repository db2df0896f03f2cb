// Times the standard workloads beside Canvas 2D: node engine/web/bench/versus.js [SCENE_DIR]

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

import { launchBrowser, openPage } from "../test/chromium.js";

const WORKLOADS = { town: 200, battle: 2_000, horde: 20_000 };

/**
 * @param {string} directory
 * @returns {[string, string][]}
 */
function readScene(directory) {
  const paths = readdirSync(directory, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(directory, path)).isFile());
  return files.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(directory, path), "base64")]);
}

const files = process.argv[2] ? readScene(process.argv[2]) : [];
const browser = await launchBrowser();
try {
  console.log(`Chromium ${browser.version()} with the GPU off, 1920x1080, one thread`);
  for (const [name, spriteCount] of Object.entries(WORKLOADS)) {
    const page = await openPage(browser, "");
    const { engine, canvas } = await page.evaluate(
      async ({ url, files, spriteCount }) => (await import(url)).measureWorkload(files, spriteCount),
      { url: "./bench/page.js", files, spriteCount },
    );
    const [engineMs, canvasMs, ratio] = [engine, canvas, canvas / engine].map((n) => n.toFixed(2));
    console.log(`${name}: isoframe ${engineMs} ms, Canvas 2D ${canvasMs} ms, ${ratio}x`);
    await page.close();
  }
} finally {
  await browser.close();
}

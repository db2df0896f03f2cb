// Opens this directory's pages in headless Chromium with the GPU off. Files are served from disk.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

const BASE_URL = "http://localhost/";
const ROOT_DIRECTORY = join(import.meta.dirname, "..");
// Cross-origin isolation raises the resolution of performance.now().
const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Starts the browser that CHROMIUM names, or the one on the PATH. */
export function launchBrowser() {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const pathMatch = directories.map((directory) => join(directory, "chromium")).find(existsSync);
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? pathMatch, args });
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} name A page of this directory, or "" for an empty one.
 */
export async function openPage(browser, name) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  await page.route(`${BASE_URL}**`, (route) => {
    const { pathname } = new URL(route.request().url());
    const empty = { body: "<!doctype html>", contentType: "text/html" };
    const content = pathname === "/" ? empty : { path: join(ROOT_DIRECTORY, pathname) };
    return route.fulfill({ ...content, headers: ISOLATION_HEADERS });
  });
  await page.goto(BASE_URL + name);
  return page;
}

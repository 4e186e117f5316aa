// Drives a report of 4,096 variants in headless Chromium. tests/lab/report.rs makes the report and runs this.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const TITLE = "酒場ボーナス <b>&</b></script><img src=x>";
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath;
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
try {
  const [page, url] = [await browser.newPage(), pathToFileURL(process.argv[2]).href];
  const [problems, requests] = [[], []];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  const column = (number) => page.locator(`#table td:nth-child(${number})`).allTextContents();
  const count = () => page.textContent("#count");

  assert.deepEqual([await page.title(), await page.textContent("h1")], [TITLE, TITLE]);
  assert.ok((await page.textContent("figure svg")).includes(TITLE));
  assert.ok((await page.textContent("#table thead")).includes("<i>bot</i></script> win rate"));
  assert.equal(await page.locator("b, i, img").count(), 0);

  assert.equal(await count(), "Rows 1 to 25 of 4,096");
  await page.click("#next");
  assert.equal((await column(1))[0], "25");

  const gap = page.getByRole("button", { name: "seat gap", exact: true });
  await gap.click();
  const rising = (await column(5)).map(parseFloat);
  await gap.click();
  const falling = (await column(5)).map(parseFloat);
  assert.deepEqual([rising, falling], [rising.toSorted((a, b) => a - b), falling.toSorted((a, b) => b - a)]);
  assert.ok(rising.at(-1) < falling.at(-1));

  await page.fill("#filter", "SEAT 2: tile; seat 4: ingredient + tile");
  assert.equal(await count(), "Rows 1 to 25 of 64");
  assert.ok((await column(2)).every((label) => label.includes("seat 2: tile")));
  await page.fill("#filter", "３１０６");
  assert.deepEqual(await column(1), ["3106"]);
  await page.fill("#filter", "(no such thing");
  assert.equal(await count(), "Rows 0 to 0 of 0");

  await page.setViewportSize({ width: 375, height: 700 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "too wide for a phone");
  assert.deepEqual([problems, requests], [[], [url]]);
} finally {
  await browser.close();
}

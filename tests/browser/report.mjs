// Drives a report of 4,096 variants in headless Chromium. tests/lab/report.rs makes the report and runs this.
import assert from "node:assert/strict";
import { withPage } from "./browser.mjs";

const TITLE = "酒場ボーナス <b>&</b></script><img src=x>";

await withPage(async (page, url) => {
  const [problems, requests] = [[], []];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  const column = (number) => page.locator(`#table td:nth-child(${number})`).allTextContents();
  const count = () => page.textContent("#count");

  assert.deepEqual([await page.title(), await page.textContent("h1")], [TITLE, TITLE]);
  assert.ok((await page.textContent("figure .broad svg")).includes(TITLE));
  assert.ok((await page.textContent("#table thead")).includes("<i>bot</i></script> win rate"));
  assert.equal(await page.locator("b, i, img").count(), 0);

  assert.equal(await count(), "Rows 1 to 25 of 4,096");
  await page.click("#next");
  assert.equal(await count(), "Rows 26 to 50 of 4,096");

  const gap = page.getByRole("button", { name: "seat gap", exact: true });
  const gaps = 1 + (await page.locator("#table th").allTextContents()).indexOf("seat gap");
  await gap.click();
  const rising = (await column(gaps)).map(parseFloat);
  await gap.click();
  const falling = (await column(gaps)).map(parseFloat);
  assert.deepEqual([rising, falling], [rising.toSorted((a, b) => a - b), falling.toSorted((a, b) => b - a)]);
  assert.ok(rising.at(-1) < falling.at(-1));

  await page.fill("#filter", "SEAT 2: tile; seat 4: ingredient + tile");
    assert.equal(await count(), "Rows 1 to 25 of 256");
  assert.ok((await column(2)).every((label) => /seat 2: [^;]*tile/.test(label)));
  for (const [words, found] of [["seat 1: tile", "2,048"], ["seat 1: nothing", "512"], ["seat 1: no bonus", "512"]]) {
    await page.fill("#filter", words);
    assert.equal(await count(), `Rows 1 to 25 of ${found}`);
  }
  await page.fill("#filter", "３１０６");
  assert.deepEqual(await column(1), ["3106"]);
  await page.fill("#filter", "(no such thing");
  assert.equal(await count(), "Rows 0 to 0 of 0");

  await page.click("#clear");
  await page.click("#variants summary");
  await page.getByLabel("seat 1", { exact: true }).selectOption("no bonus");
  await page.getByLabel("seat 2: tile").selectOption("yes");
  assert.equal(await count(), "Rows 1 to 25 of 256");
  // Besides that tile, up to one of the other eight bonuses.
  await page.getByLabel("number of changes to").fill("2");
  assert.equal(await count(), "Rows 1 to 9 of 9");
  await page.goto("about:blank");
  await page.goBack();
  assert.equal(await count(), "Rows 1 to 9 of 9");

  await page.setViewportSize({ width: 375, height: 700 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "too wide for a phone");
  await page.locator("#table").evaluate((table) => table.parentNode.scrollTo(2000, 0));
  const name = await page.locator("#table td:nth-child(2)").first().boundingBox();
  assert.ok(name.x >= 0 && name.x + name.width < 375, "the row's name has left the screen");
  assert.deepEqual([problems, [...new Set(requests)]], [[], [url]]);
});

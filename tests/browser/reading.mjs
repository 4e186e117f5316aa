// Reads Creative Tavern's report on a laptop and on a phone, and prints it with its recommendation filtered out.
import assert from "node:assert/strict";
import { withPage } from "./browser.mjs";

const FIRST_SCREEN = ["reconstruction", "turn order is unfair", "change nothing", "worse than none"];
const SMALLEST_TEXT = 11;

await withPage(async (page, url) => {
  await page.goto(url);
  for (const [width, height] of [[1280, 800], [390, 720]]) {
    await page.setViewportSize({ width, height });
    for (const words of FIRST_SCREEN) {
      const box = await page.getByText(new RegExp(words)).first().boundingBox();
      assert.ok(box.y + box.height <= height, `"${words}" ends at ${box.y + box.height} of ${height}`);
    }
  }
  const sizes = await page.locator("figure svg text").evaluateAll((texts) =>
    texts.filter((text) => text.checkVisibility()).map((text) => text.getAttribute("font-size") * text.getScreenCTM().a),
  );
  assert.ok(sizes.length > 0 && Math.min(...sizes) >= SMALLEST_TEXT, `text of ${Math.min(...sizes)} pixels`);

    for (const target of await page.locator("nav a, summary, .controls button").all()) {
    assert.ok((await target.boundingBox()).height >= 40, `"${await target.textContent()}" is too small to tap`);
  }

  const first = await page.locator("#table tbody tr").first().textContent();
  assert.ok(first.includes("no bonus") && first.includes("[recommended]") && first.includes("100,000unfair"), first);

  await page.fill("#filter", "tile");
  await page.pdf({ path: process.argv[3] });
});

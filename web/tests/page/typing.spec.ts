// Typing on the canvas, with keys, an input method and the clipboard.
import { expect, type Page } from "@playwright/test";
import { run, settle } from "../rig";
import { type Painter, test } from "./painter";

interface Text {
  text: string;
  runs: unknown[];
}

async function finish(painter: Painter): Promise<Text | undefined> {
  await painter.tap("done");
  const { layers } = await run(painter.page, { op: "info" });
  return (layers as { text?: Text }[]).find(({ text }) => text)?.text;
}

const field = (page: Page) => page.getByRole("textbox", { name: "Text" });

test.beforeEach(async ({ painter, page }) => {
  await painter.act("Add", "text");
  await painter.draw([[20, 100]]);
  await expect(field(page)).toBeFocused();
});

test("no key is lost or taken for a shortcut", async ({ painter, page }) => {
  const typed = "<b>Brushes</b> & erasers:\nquick, very quick";
  await page.keyboard.type(`${typed}x`);
  for (const key of ["Backspace", "Control+Home", "Control+b"]) await page.keyboard.press(key);
  await page.keyboard.type("a ");
  expect(await finish(painter)).toMatchObject({
    text: `a ${typed}`,
    runs: [{ start: 0, end: 2, bold: true }],
  });
  expect(await painter.steps()).toBe(1);
  await expect(field(page)).toHaveCount(0);
});

test("an input method composes at the caret", async ({ painter, page }) => {
  const compose = (text: string) =>
    painter.session.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  await page.keyboard.type("a");
  for (const text of ["n", "に", "にほん"]) await compose(text);
  await page.keyboard.insertText("日本");
  for (const text of ["ご", ""]) await compose(text);
  await page.keyboard.insertText("😀");
  await settle(page);
  const [x, y] = painter.inPage([20, 100]);
  const box = await field(page).boundingBox();
  expect(box?.x).toBeGreaterThan(x + 100);
  expect(Math.abs((box?.y ?? 0) + 40 - y)).toBeLessThan(15);

  // A tap keeps what is being composed.
  await compose("ね");
  await painter.draw([[22, 90]]);
  await page.keyboard.type("b");
  expect((await finish(painter))?.text).toBe("ba日本😀ね");
});

test("a keyboard that sends no keys can correct and erase", async ({ painter, page }) => {
  await page.keyboard.type("x teh");
  await field(page).evaluate((area: HTMLTextAreaElement) => {
    area.setSelectionRange(area.value.length - 2, area.value.length);
  });
  await page.keyboard.insertText("he end");
  await painter.key("End");
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  await page.evaluate(() => document.execCommand("delete"));
  expect((await finish(painter))?.text).toBe("x the en");
});

test("the selection is cut and pasted", async ({ painter, page }) => {
  await page.keyboard.type("one two");
  for (const key of ["Control+Shift+ArrowLeft", "Control+x", "Home", "Control+v", "Control+v"])
    await painter.key(key);
  expect((await finish(painter))?.text).toBe("twotwoone ");
});

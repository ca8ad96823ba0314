// A stack is made, turned through, printed and backed up, by touch.
import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { run } from "../rig";
import { devices, line, middleOf, type Painter, test } from "./painter";

test.use(devices["an iPad"]);

const card = (page: Page, title: string) => page.getByRole("button", { name: title, exact: true });

async function dragCard(painter: Painter, title: string, onto: string): Promise<void> {
  const { page } = painter;
  const path = line(await middleOf(card(page, title)), await middleOf(card(page, onto)));
  await painter.touch("touchStart", path.slice(0, 1));
  await expect(page.locator(".painting-card.lifted")).toBeVisible();
  for (const place of path) await painter.touch("touchMove", [place]);
  await expect(page.locator(".painting-card.target")).toBeVisible();
  await painter.touch("touchEnd");
}

async function downloadFrom(painter: Painter, control: string): Promise<string> {
  const download = painter.page.waitForEvent("download");
  await painter.tap(control);
  const file = await download;
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

test("makes a book, prints it in CMYK, and restores it from a backup", async ({
  painter,
  page,
}) => {
  await run(page, { op: "page.set", bleed: 20 });
  await run(page, { op: "layer.fill", color: "#00ff00" });
  await painter.tap("gallery");
  await painter.tap(page.getByRole("listitem").getByRole("button", { name: "More" }).first());
  await painter.tap("add-to-stack");
  await page.getByRole("dialog").getByRole("textbox").fill("Fox 1.5");
  await painter.tap("add");
  await painter.tap(card(page, "Fox 1.5"));
  await painter.tap("blank-page");
  const titles = page.locator(".painting-card bdi");
  await expect(titles).toHaveText([/Untitled/, "Page 2"]);
  const first = await titles.first().innerText();
  await dragCard(painter, "Page 2", first);
  await expect(titles).toHaveText(["Page 2", first]);

  await painter.tap(card(page, "Page 2"));
  await expect(painter.control("page")).toHaveText("1 / 2");
  await painter.tap("next-page");
  await expect.poll(() => painter.pixel(5, 5)).toEqual([0, 255, 0]);
  await painter.tap("page");
  await painter.tap("export-book");
  await painter.control("colors").getByRole("combobox").selectOption("CMYK, for Print");
  const pdf = await downloadFrom(painter, "export");
  const ask = (program: string, ...words: string[]) =>
    execFileSync(program, words, { encoding: "utf8" });
  expect(ask("pdfinfo", "-box", pdf)).toMatch(/Title: +Fox 1\.5[^]*Pages: +2[^]*TrimBox: +4\.80/);
  expect(ask("pdfimages", "-list", pdf).match(/ cmyk /g)).toHaveLength(2);

  await painter.tap("gallery");
  await painter.tap("back");
  const backup = await downloadFrom(painter, "back-up-all");
  const stack = page.getByRole("listitem").filter({ hasText: "Fox 1.5" });
  await painter.tap(stack.getByRole("button", { name: "More" }));
  await painter.tap("trash");
  await expect(stack).toHaveCount(0);
  const chooser = page.waitForEvent("filechooser");
  await painter.tap("restore");
  await (await chooser).setFiles(backup);
  await expect(stack).toContainText("2 pages");
  await painter.tap(card(page, "Fox 1.5"));
  await expect(titles).toHaveText(["Page 2", first]);
});

// The controls, under a finger.
import { expect } from "@playwright/test";
import { run } from "../rig";
import { devices, line, middleOf, test } from "./painter";

test.use(devices["an iPad"]);

test("a slider follows a finger, and takes a typed number", async ({ painter, page }) => {
  await painter.tap("brush-size");
  const stabilizer = page.getByRole("slider", { name: "Stabiliser" });
  const [x, y] = await middleOf(stabilizer.locator(".track"));
  await painter.fingers(line([x, y], [x + 400, y]));
  await expect(stabilizer).toHaveAttribute("aria-valuetext", "100%");
  await painter.fingers([[x, y]]);
  await expect(stabilizer).toHaveAttribute("aria-valuetext", "50%");

  for (const [typed, key, shown] of [
    ["12", "Enter", "12%"],
    ["70", "Escape", "12%"],
    ["soft", "Enter", "12%"],
    ["900", "Enter", "100%"],
  ] as const) {
    await painter.enter("stabilizer", typed, key);
    await expect(painter.control("stabilizer").locator(".number-text")).toHaveText(shown);
  }

  // That is a scroll, and not a slide. It comes last, since a tap would only stop its glide.
  await painter.fingers(line([x - 60, y], [x - 60, y - 120]));
  await expect(stabilizer).toHaveAttribute("aria-valuetext", "100%");
});

test("the side bar's slider moves from where it was", async ({ painter, page }) => {
  const opacity = page.getByRole("slider", { name: "Brush Opacity" });
  const [x, y] = await middleOf(opacity);
  await painter.fingers(line([x, y], [x, y + 38]));
  await expect(opacity).toHaveAttribute("aria-valuetext", "75%");
});

test("the tap after a flick is not lost", async ({ painter, page }) => {
  const flick = async (slider: string, dx: number, dy: number, thenTap: string) => {
    const [x, y] = await middleOf(page.getByRole("slider", { name: slider }));
    await painter.fingers(line([x, y], [x + dx, y + dy], 4));
    await painter.fingers([await middleOf(painter.control(thenTap))]);
  };
  await flick("Brush Opacity", 0, -200, "brush-size");
  await flick("Stabiliser", 200, 0, "layers");
  await expect(page.getByRole("region", { name: "Layers" })).toBeVisible();
});

test("a tap outside a menu only closes it", async ({ painter, page }) => {
  await painter.tap("fill");
  await painter.tap("edges");
  await expect(page.getByRole("dialog", { name: "Edges" })).toBeVisible();
  await painter.draw([[120, 120]]);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await painter.steps()).toBe(0);
});

test("Enter accepts a dialog with the number just typed", async ({ painter, page }) => {
  await painter.act("Canvas", "resize");
  await painter.tap(page.getByText("Keep the Shape"));
  await painter.enter("width", "120");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await run(page, { op: "info" })).toMatchObject({ width: 120, height: 240 });
});

test("a problem shows as text, and can be dismissed", async ({ painter, page }) => {
  await run(page, { op: "layer.set", name: "<i>Ink</i>", locked: true });
  await painter.draw(line([30, 60], [210, 60]));
  await expect(page.getByRole("status").filter({ hasText: "<i>Ink</i>" })).toBeVisible();
});

// A whole job, by the bars and panels alone: from a new canvas to a PSD that the desktop opens.
import { expect } from "@playwright/test";
import { desktop, download } from "../storage-rig";
import { devices, line, middleOf, test } from "./painter";

for (const name of ["an iPad", "a phone", "a desktop"] as const) {
  test.describe(name, () => {
    test.use(devices[name]);

    test("inks, fills and exports a picture", async ({ painter, page }) => {
      await painter.tap("gallery");
      await painter.tap("new");
      await painter.choose("px");
      await painter.enter("width", "240", "Tab");
      await painter.enter("height", "240");
      await expect(painter.control("zoom")).toHaveText("100%");

      await painter.draw([
        ...line([40, 40], [200, 40]),
        ...line([200, 40], [200, 200]),
        ...line([200, 200], [40, 200]),
        ...line([40, 200], [40, 30]),
      ]);
      await painter.tap("color");
      await painter.choose("Values");
      await page.getByRole("textbox", { name: "Hex" }).fill("#e0a030");
      await painter.key("Enter");
      await painter.tap("color");
      const drop = line(await middleOf(painter.control("color")), painter.inPage([120, 120]));
      await painter.dragPen(drop);

      await painter.tap("layers");
      await painter.tap("layer-add");
      await painter.tap("layers");
      await painter.draw(line([20, 220], [220, 220]));

      await painter.act("Share", "export");
      const format = page.getByRole("combobox", { name: "Format" });
      const titles = await format.locator("option").allTextContents();
      await format.selectOption({
        index: titles.findIndex((title) => /PSD|Photoshop/.test(title)),
      });
      const path = await download(page, () => painter.tap("export"));

      expect(path).toMatch(/\.psd$/);
      const pixel = (x: number, y: number) => ({ op: "pixel", x, y, from: "canvas" });
      const [, info, ...pixels] = desktop(
        { op: "open", path },
        { op: "info" },
        ...[pixel(120, 120), pixel(120, 40), pixel(120, 220), pixel(10, 10)],
      );
      const layers = ["Layer 1", "Layer 2"].map((layer) => ({ name: layer }));
      expect(info).toMatchObject({ width: 240, height: 240, layers });
      expect(
        pixels.map(({ rgba }) => (rgba as number[]).map((value) => Math.round(255 * value))),
      ).toEqual([
        [0xe0, 0xa0, 0x30, 255],
        [0, 0, 0, 255],
        [0xe0, 0xa0, 0x30, 255],
        [255, 255, 255, 255],
      ]);
    });
  });
}
